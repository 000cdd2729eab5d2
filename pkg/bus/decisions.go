package bus

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/fdegym/fdegym/pkg/event"
)

const decisionBucket = "FDEGYM_DECISIONS"

// Decisions are what a router model has made of one experiment's questions. None ever changes.
// They are dropped with the experiment's last plan, and the next one restores them from the log.
type Decisions struct {
	bus    *Bus
	store  jetstream.KeyValue
	prefix string
}

func decisionPrefix(experiment string) string { return event.Hash([]byte(experiment)) + "." }

// Decisions returns an experiment's decisions. Their bucket is made on first use.
func (b *Bus) Decisions(ctx context.Context, experiment string) (Decisions, error) {
	d := Decisions{bus: b, prefix: decisionPrefix(experiment)}
	err := b.Retry(ctx, "open the routing decisions", tryTimeout, func(ctx context.Context) (err error) {
		if d.store, err = b.js.KeyValue(ctx, decisionBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
			d.store, err = b.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: decisionBucket, Replicas: b.Replicas})
		}
		return err
	})
	return d, err
}

// Get returns the decision under a key, or nil.
func (d Decisions) Get(ctx context.Context, key string) (decision *event.Routing, err error) {
	err = d.bus.Retry(ctx, "look up a routing decision", tryTimeout, func(ctx context.Context) (err error) {
		if decision, err = d.read(ctx, key); errors.Is(err, jetstream.ErrKeyNotFound) {
			return nil
		}
		return err
	})
	return decision, err
}

// Settle stores a decision unless its key has one, and returns the one that was stored first.
func (d Decisions) Settle(ctx context.Context, key string, proposed *event.Routing) (settled *event.Routing, err error) {
	body, err := event.Marshal(proposed)
	if err != nil {
		return nil, err
	}
	err = d.bus.Retry(ctx, "store a routing decision", tryTimeout, func(ctx context.Context) error {
		settled = proposed
		_, err := d.store.Create(ctx, d.prefix+key, body)
		if errors.Is(err, jetstream.ErrKeyExists) {
			settled, err = d.read(ctx, key)
		}
		return err
	})
	return settled, err
}

// Restore is Settle for a plan that is about to be submitted. It writes even a decision that is
// there, which takes it out of the reach of a sweep that is under way.
func (d Decisions) Restore(ctx context.Context, key string, logged *event.Routing) error {
	settled, err := d.Settle(ctx, key, logged)
	if err != nil {
		return err
	}
	body, err := event.Marshal(settled)
	if err != nil {
		return err
	}
	return d.bus.Retry(ctx, "restore a routing decision", tryTimeout, func(ctx context.Context) error {
		_, err := d.store.Put(ctx, d.prefix+key, body)
		return err
	})
}

// dropDecisions deletes an experiment's decisions unless JetStream holds a plan of it.
func (b *Bus) dropDecisions(ctx context.Context, experiment string) error {
	stream, err := b.js.Stream(ctx, "KV_"+decisionBucket)
	if err != nil {
		return ignoring(err, jetstream.ErrStreamNotFound)
	}
	subjects := "$KV." + decisionBucket + "." + decisionPrefix(experiment) + ">"
	newest, err := stream.GetLastMsgForSubject(ctx, subjects)
	if err != nil {
		return ignoring(err, jetstream.ErrMsgNotFound)
	}
	recent := time.Since(newest.Time) < b.Linger
	requests, err := b.Read(ctx, Requests("*"), 0)
	if err != nil || slices.ContainsFunc(requests, func(e Stored) bool { return e.Experiment == experiment && e.Kind == event.KindPlanSubmitted }) {
		return err
	}
	if recent {
		return errors.New("routing decisions were just stored, and their plan may be on its way")
	}
	return stream.Purge(ctx, jetstream.WithPurgeSubject(subjects), jetstream.WithPurgeSequence(newest.Sequence+1))
}

func (d Decisions) read(ctx context.Context, key string) (*event.Routing, error) {
	entry, err := d.store.Get(ctx, d.prefix+key)
	if err != nil {
		return nil, err
	}
	var decision event.Routing
	if err := json.Unmarshal(entry.Value(), &decision); err != nil {
		return nil, permanent{err}
	}
	return &decision, nil
}
