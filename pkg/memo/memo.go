// Package memo remembers the latest results of costly work.
package memo

import (
	"cmp"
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

// errAbandoned stands for a failure that came of the computing caller's own end.
var errAbandoned = errors.New("the caller that was computing it has gone")

// Get returns the key's value, computing it unless it is kept or under way. If compute fails once
// ctx has ended, that is no reason for other callers to fail, and one of them computes it anew.
func (c *Cache[V]) Get(ctx context.Context, key string, compute func() (V, error)) (V, error) {
	for {
		var ownFailure error
		shared, err, _ := c.flights.Do(key, func() (any, error) {
			if value, kept := c.kept.Get(key); kept {
				return value, nil
			}
			value, err := compute()
			if err == nil {
				c.kept.Add(key, value)
			} else if ctx.Err() != nil {
				ownFailure, err = err, errAbandoned
			}
			return value, err
		})
		if ownFailure != nil || !errors.Is(err, errAbandoned) {
			value, _ := shared.(V)
			return value, cmp.Or(ownFailure, err)
		}
	}
}
