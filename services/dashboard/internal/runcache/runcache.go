// Package runcache keeps all of a log's runs in memory and up to date, so that a page never waits
// for the whole log to be read.
package runcache

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
)

const (
	shortestRest = 200 * time.Millisecond
	longestRest  = 10 * time.Second
	// restFactor keeps refreshing to a fifth of the time, however large the log.
	restFactor = 4
)

// Snapshot is the runs at one time. Nothing in it changes.
type Snapshot struct {
	// Set is nil until the log has been read once.
	*results.Set
	// Revision differs between any two sets, also of different processes.
	Revision string
	// Err is why the latest refresh failed.
	Err error
}

// Cache is safe for concurrent use.
type Cache struct {
	log      eventlog.Log
	snapshot atomic.Pointer[Snapshot]
	// tried is closed after the first refresh.
	tried chan struct{}

	refreshing sync.Mutex
	watcher    eventlog.Watcher
	unread     []eventlog.Place
}

// New returns a cache that Keep must fill.
func New(log eventlog.Log) *Cache {
	c := &Cache{log: log, tried: make(chan struct{})}
	c.snapshot.Store(&Snapshot{})
	return c
}

// Keep refreshes the cache until ctx ends.
func (c *Cache) Keep(ctx context.Context) {
	_, _ = c.Refresh(ctx) // an error is in the snapshot
	close(c.tried)
	for rest := shortestRest; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		began := time.Now()
		_, _ = c.Refresh(ctx)
		rest = min(max(restFactor*time.Since(began), shortestRest), longestRest)
	}
}

// Peek returns the latest snapshot at once.
func (c *Cache) Peek() Snapshot { return *c.snapshot.Load() }

// Get returns the latest snapshot that has runs. It fails only if the log has never been read.
func (c *Cache) Get(ctx context.Context) (Snapshot, error) {
	select {
	case <-ctx.Done():
		return Snapshot{}, ctx.Err()
	case <-c.tried:
	}
	if snapshot := c.Peek(); snapshot.Set != nil {
		return snapshot, nil
	}
	return Snapshot{}, c.Peek().Err
}

// Find returns a run, or nil. Before it gives up it looks into the log, where the run may be new.
func (c *Cache) Find(ctx context.Context, id string) (*results.Run, error) {
	snapshot, err := c.Get(ctx)
	if err == nil && snapshot.Find(id) == nil {
		snapshot, err = c.Refresh(ctx)
	}
	if err != nil {
		return nil, err
	}
	return snapshot.Find(id), nil
}

// Refresh returns a snapshot with all that the log holds now.
func (c *Cache) Refresh(ctx context.Context) (Snapshot, error) {
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	snapshot := c.Peek()
	set, err := c.read(ctx, snapshot.Set)
	switch {
	case ctx.Err() != nil && err != nil:
		return snapshot, err
	case err != nil:
		snapshot.Err = fmt.Errorf("the log cannot be read: %w", err)
	case set != snapshot.Set:
		snapshot = Snapshot{Set: set, Revision: rand.Text()[:10]}
	default:
		snapshot.Err = nil
	}
	c.snapshot.Store(&snapshot)
	return snapshot, snapshot.Err
}

func (c *Cache) read(ctx context.Context, earlier *results.Set) (set *results.Set, err error) {
	if earlier == nil {
		if c.watcher, err = c.log.Watch(ctx); err != nil {
			return nil, err
		}
		return results.Load(ctx, c.log, results.Selection{})
	}
	changed, err := c.watcher.Changed(ctx)
	if c.unread = append(c.unread, changed...); err != nil || len(c.unread) == 0 {
		return earlier, err
	}
	if set, err = results.Refresh(ctx, c.log, earlier, c.unread); err == nil {
		c.unread = nil
	}
	return set, err
}
