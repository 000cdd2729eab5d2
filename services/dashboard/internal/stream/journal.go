package stream

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// Journal is a numbered sequence of events. A number that it skips is an event that it has lost.
type Journal interface {
	// Last is the number of the newest event.
	Last(ctx context.Context) (uint64, error)
	// Follow delivers the events after a number, in order, until ctx ends. Its error is errForgotten
	// if it cannot go back so far.
	Follow(ctx context.Context, after uint64) (<-chan bus.Followed, error)
}

var errForgotten = errors.New("the journal keeps no past events")

// Cluster numbers events as JetStream does, which all replicas agree on.
type Cluster struct{ Bus *bus.Bus }

// Last implements Journal.
func (c Cluster) Last(ctx context.Context) (last uint64, err error) {
	err = c.Bus.Retry(ctx, "find the newest event", 5*time.Second, func(ctx context.Context) error {
		load, err := c.Bus.Load(ctx)
		last = load.Last
		return err
	})
	return last, err
}

// Follow implements Journal.
func (c Cluster) Follow(ctx context.Context, after uint64) (<-chan bus.Followed, error) {
	return c.Bus.Follow(ctx, bus.Everything, after)
}

// Logged numbers events as the log does. Embedded servers come and go with their commands, so
// only the log can resume a stream across them.
type Logged struct{ eventlog.Numbered }

const (
	logBatch    = 256
	logInterval = 25 * time.Millisecond
)

// Follow implements Journal.
func (l Logged) Follow(ctx context.Context, after uint64) (<-chan bus.Followed, error) {
	feed := make(chan bus.Followed, logBatch)
	go func() {
		for ctx.Err() == nil {
			events, _ := l.After(ctx, after, logBatch) // it is tried again, and the run cache reports the fault
			for _, e := range events {
				after++
				select {
				case feed <- bus.Followed{Stored: bus.Stored{Event: e, Sequence: after}}:
				case <-ctx.Done():
					return
				}
			}
			if len(events) < logBatch {
				time.Sleep(logInterval)
			}
		}
	}()
	return feed, nil
}

// Relay numbers events as they pass, where nothing else does: in embedded runs that log to ClickHouse.
type Relay struct {
	first uint64
	feed  chan bus.Followed
	taken sync.Once

	mu   sync.Mutex
	last uint64
}

// NewRelay counts on from the time, so that no number of an earlier process is used again.
func NewRelay() *Relay {
	now := uint64(time.Now().UnixMicro())
	return &Relay{first: now, last: now, feed: make(chan bus.Followed, 4096)}
}

// Add never waits. An event for which there is no room shows as a gap.
func (r *Relay) Add(e event.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.last++
	select {
	case r.feed <- bus.Followed{Stored: bus.Stored{Event: e, Sequence: r.last}}:
	default:
	}
}

// Last implements Journal, for its one follower.
func (r *Relay) Last(context.Context) (uint64, error) { return r.first, nil }

// Follow implements Journal. Only its first call succeeds.
func (r *Relay) Follow(context.Context, uint64) (feed <-chan bus.Followed, err error) {
	err = errForgotten
	r.taken.Do(func() { feed, err = r.feed, nil })
	return feed, err
}
