package bus

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/fdegym/fdegym/pkg/event"
)

const decisionBucket = "FDEGYM_DECISIONS"

// Decisions are what a router model has made of one experiment's questions. None ever changes.
type Decisions struct {
	bus    *Bus
	store  jetstream.KeyValue
	prefix string
}

// Decisions returns an experiment's decisions. Their bucket is made on first use.
func (b *Bus) Decisions(ctx context.Context, experiment string) (Decisions, error) {
	d := Decisions{bus: b, prefix: event.Hash([]byte(experiment)) + "."}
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
