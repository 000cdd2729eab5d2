// Package memo remembers the latest results of costly work.
package memo

import (
	"context"
	"errors"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
)

// Cache computes each key's value once at a time, and keeps no failure.
type Cache[V any] struct {
	kept    *lru.Cache[string, V]
	flights singleflight.Group
}

// New returns a cache that keeps at most size values.
func New[V any](size int) *Cache[V] {
	kept, _ := lru.New[string, V](max(size, 1)) // it fails only for a size below 1
	return &Cache[V]{kept: kept}
}

// Get returns the key's value, computing it unless it is kept or under way.
func (c *Cache[V]) Get(key string, compute func() (V, error)) (V, error) {
	for {
		mine := false
		shared, err, _ := c.flights.Do(key, func() (any, error) {
			if value, kept := c.kept.Get(key); kept {
				return value, nil
			}
			mine = true
			value, err := compute()
			if err == nil {
				c.kept.Add(key, value)
			}
			return value, err
		})
		// Another caller's cancellation is no reason for this one to fail.
		if mine || !errors.Is(err, context.Canceled) {
			value, _ := shared.(V)
			return value, err
		}
	}
}
