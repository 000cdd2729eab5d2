package bus

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/segmentio/encoding/json"

	"github.com/fdegym/fdegym/pkg/event"
)

// ErrConflict means that another replica's event was stored first.
var ErrConflict = errors.New("another event was stored first")

// A replicated stream answers with this code while a rival's publish is still under way.
const errCodeRivalInFlight jetstream.ErrorCode = 10164

// Stored is an event as JetStream holds it, large fields spilled.
type Stored struct {
	event.Event
	// Sequence is its place in the stream.
	Sequence uint64
}

// Publish returns when the event is stored. Publishing it again changes nothing.
func (b *Bus) Publish(ctx context.Context, e event.Event) (Stored, error) {
	stored, body, err := b.encode(ctx, e)
	if err != nil {
		return stored, err
	}
	err = b.Retry(ctx, "publish an event", tryTimeout, func(ctx context.Context) error {
		ack, err := b.js.Publish(ctx, subjectOf(e.Source, laneOf(e)), body, jetstream.WithMsgID(e.ID()))
		if err == nil {
			stored.Sequence = ack.Sequence
		}
		return err
	})
	return stored, err
}

// PublishAfter stores the event only if its producer's latest in the same lane is at the given
// sequence, or with 0, if there is none. Otherwise the error is ErrConflict.
func (b *Bus) PublishAfter(ctx context.Context, e event.Event, latest uint64) (Stored, error) {
	stored, body, err := b.encode(ctx, e)
	if err != nil {
		return stored, err
	}
	subject := subjectOf(e.Source, laneOf(e))
	err = b.Retry(ctx, "publish an event", tryTimeout, func(ctx context.Context) error {
		ack, err := b.js.Publish(ctx, subject, body, jetstream.WithExpectLastSequencePerSubject(latest))
		if err == nil {
			stored.Sequence = ack.Sequence
			return nil
		}
		refusal, refused := errors.AsType[*jetstream.APIError](err)
		if !refused || refusal.ErrorCode != jetstream.JSErrCodeStreamWrongLastSequence && refusal.ErrorCode != errCodeRivalInFlight {
			return err
		}
		// The winner may be an earlier try of this very call, whose acknowledgement was lost.
		winner, err := b.events.GetMsg(ctx, latest+1, jetstream.WithGetMsgSubject(subject))
		switch {
		case err == nil && bytes.Equal(winner.Data, body):
			stored.Sequence = winner.Sequence
			return nil
		case err == nil, errors.Is(err, jetstream.ErrMsgNotFound) && refusal.ErrorCode != errCodeRivalInFlight:
			return permanent{ErrConflict}
		}
		return err
	})
	return stored, err
}

func (b *Bus) encode(ctx context.Context, e event.Event) (Stored, []byte, error) {
	e, blobs, err := event.Spill(e)
	if err != nil {
		return Stored{}, nil, err
	}
	for _, blob := range blobs {
		if _, err := b.Blobs(e.Plan).Put(ctx, blob); err != nil {
			return Stored{}, nil, err
		}
	}
	b.counts.published.Add(1)
	// The same bytes as event.Marshal gives, without going over the data again.
	const envelopeBytes = 256
	body, err := json.Append(make([]byte, 0, len(e.Data)+envelopeBytes), &e, json.TrustRawMessage|json.SortMapKeys)
	return Stored{Event: e}, body, err
}

// Producer numbers, publishes and tallies the events of a source that has no replica.
type Producer struct {
	bus    *Bus
	source event.Source

	mu    sync.Mutex
	tally event.Tally
	// unsure is an event whose publish was cut short. It may be stored, so its number is taken.
	unsure *event.Event
}

// Emit returns when the event is stored.
func (p *Producer) Emit(ctx context.Context, at time.Time, payload event.Payload) error {
	return p.EmitLast(ctx, at, func(event.Tally) event.Payload { return payload })
}

// EmitLast is Emit for a payload that holds the tally of all events before it.
func (p *Producer) EmitLast(ctx context.Context, at time.Time, payload func(event.Tally) event.Payload) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.settle(ctx); err != nil {
		return err
	}
	e, err := event.New(p.source, p.tally.Count+1, at, payload(p.tally))
	if err != nil {
		return err
	}
	p.unsure = &e
	return p.settle(ctx)
}

func (p *Producer) settle(ctx context.Context) error {
	if p.unsure == nil {
		return nil
	}
	stored, err := p.bus.Publish(ctx, *p.unsure)
	if err == nil {
		p.tally, p.unsure = p.tally.With(stored.Event), nil
	}
	return err
}
