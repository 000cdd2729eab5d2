package trace

import (
	"context"
	"errors"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/results"
)

// ErrNoDelivery means that a run has not delivered, or was imported without its files.
var ErrNoDelivery = errors.New("the log does not hold this run's delivery")

// Diff says how a run's delivery differs from the workspace that its agent was handed.
func Diff(ctx context.Context, log eventlog.Reader, run *results.Run) ([]filetree.Difference, error) {
	for e, err := range log.Events(ctx, eventlog.Filter{Runs: []string{run.ID}, Kinds: []event.Kind{event.KindDelivered}}) {
		if err != nil {
			return nil, err
		}
		if e.Attempt != run.Counted {
			continue
		}
		payload, err := e.Decode()
		if err != nil {
			return nil, err
		}
		differences, err := diffOf(ctx, log, payload.(*event.Delivered))
		if errors.Is(err, eventlog.ErrNoBlob) {
			err = ErrNoDelivery
		}
		return differences, err
	}
	return nil, ErrNoDelivery
}

func diffOf(ctx context.Context, blobs event.BlobReader, delivered *event.Delivered) ([]filetree.Difference, error) {
	base, err := filetree.Fetch(ctx, blobs, delivered.Delivery.Base)
	if err != nil {
		return nil, err
	}
	overlay, err := filetree.Fetch(ctx, blobs, delivered.Delivery.Overlay)
	if err != nil {
		return nil, err
	}
	// The overlay also holds the brief and bin/ask, which were handed over and not written.
	names := []string{}
	for _, change := range delivered.Changes {
		names = append(names, change.Path)
	}
	return filetree.Compare(base, base.With(overlay), names...), nil
}
