// Package recorder copies events and their blobs from JetStream to the log, and then drops
// finished work from JetStream.
package recorder

import (
	"context"
	"errors"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

type recorder struct {
	bus    *bus.Bus
	log    eventlog.Log
	copied *lru.Cache[string, struct{}]
}

// Run records until ctx ends. An event leaves the backlog only when it is durable in the log, and
// its blobs before it.
func Run(ctx context.Context, b *bus.Bus, log eventlog.Log) error {
	id, err := log.ID(ctx)
	if err != nil {
		return err
	}
	backlog, err := b.Backlog(ctx, id)
	if err != nil {
		return err
	}
	copied, err := lru.New[string, struct{}](4096)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return backlog.Consume(ctx, (&recorder{b, log, copied}).store) })
	group.Go(func() error { return b.Sweep(ctx) })
	return group.Wait()
}

func (r *recorder) store(ctx context.Context, batch []bus.Stored) error {
	events := make([]event.Event, len(batch))
	for i, stored := range batch {
		events[i] = stored.Event
		for _, hash := range stored.Blobs {
			if err := r.copyBlob(ctx, stored.Event, hash); err != nil {
				return err
			}
		}
	}
	return r.log.Append(ctx, events)
}

func (r *recorder) copyBlob(ctx context.Context, e event.Event, hash string) error {
	if _, done := r.copied.Get(hash); done {
		return nil
	}
	held, err := r.log.HasBlob(ctx, hash)
	if err == nil && !held {
		var content []byte
		if content, err = r.bus.Blobs(e.Plan).Blob(ctx, hash); err == nil {
			err = r.log.PutBlob(ctx, content)
		}
	}
	// Waiting would not bring it back, and would hold up every later event.
	if errors.Is(err, bus.ErrNoBlob) || errors.Is(err, eventlog.ErrBlobTooLarge) {
		r.bus.Logger.Error("recorded an event without its blob", "event", e.ID(), "error", err)
		return nil
	}
	if err == nil {
		r.copied.Add(hash, struct{}{})
	}
	return err
}
