package bus

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/segmentio/encoding/json"

	"github.com/fdegym/fdegym/pkg/event"
)

// Read returns the selected events that are stored after a sequence. It needs no consumer, and
// suits a few events.
func (b *Bus) Read(ctx context.Context, filter Filter, after uint64) (events []Stored, err error) {
	err = b.Retry(ctx, "read events", time.Minute, func(ctx context.Context) error {
		for {
			ctx, cancel := context.WithTimeout(ctx, tryTimeout)
			message, err := b.events.GetMsg(ctx, after+1, jetstream.WithGetMsgSubject(string(filter)))
			cancel()
			if errors.Is(err, jetstream.ErrMsgNotFound) {
				return nil
			}
			if err != nil {
				return err
			}
			if stored, ok := b.decode(message.Data, message.Sequence); ok {
				events = append(events, stored)
			}
			after = message.Sequence
		}
	})
	return events, err
}

// Newest asks once for the sequence of the last selected event, which is 0 if there is none.
func (b *Bus) Newest(ctx context.Context, filter Filter) (uint64, error) {
	last, err := b.events.GetLastMsgForSubject(ctx, string(filter))
	if err != nil {
		return 0, ignoring(err, jetstream.ErrMsgNotFound)
	}
	return last.Sequence, nil
}

// Followed is an event of a live feed.
type Followed struct {
	Stored
	// CaughtUp says that no later event was waiting.
	CaughtUp bool
}

// Follow delivers the selected events after a sequence, in order, until ctx ends.
func (b *Bus) Follow(ctx context.Context, filter Filter, after uint64) (<-chan Followed, error) {
	feed := make(chan Followed, 256)
	deliver := func(message jetstream.Msg) {
		metadata, err := message.Metadata()
		if err != nil {
			return
		}
		if stored, ok := b.decode(message.Data(), metadata.Sequence.Stream); ok {
			select {
			case feed <- Followed{stored, metadata.NumPending == 0}:
			case <-ctx.Done():
			}
		}
	}
	err := b.Retry(ctx, "follow events", tryTimeout, func(tryCtx context.Context) error {
		consumer, err := b.events.OrderedConsumer(tryCtx, jetstream.OrderedConsumerConfig{
			FilterSubjects: []string{string(filter)}, InactiveThreshold: time.Minute,
			DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: after + 1,
		})
		if err != nil {
			return err
		}
		consuming, err := consumer.Consume(deliver, jetstream.PullExpiry(2*tryTimeout), jetstream.PullHeartbeat(tryTimeout/2))
		if err == nil {
			context.AfterFunc(ctx, consuming.Stop)
		}
		return err
	})
	return feed, err
}

// Payload is event.Decode with the spilled fields fetched.
func (b *Bus) Payload(ctx context.Context, e event.Event) (event.Payload, error) {
	whole, err := event.Inflate(ctx, e, b.Blobs(e.Plan))
	if err != nil {
		return nil, err
	}
	return whole.Decode()
}

func (b *Bus) decode(body []byte, sequence uint64) (Stored, bool) {
	stored := Stored{Sequence: sequence}
	err := json.Unmarshal(body, &stored.Event)
	if err != nil || stored.Producer == "" || stored.N < 1 {
		b.Logger.Error("passed over a message that is no event", "sequence", sequence, "error", err)
		return stored, false
	}
	return stored, true
}

// Unfinished returns the submission of every plan that is not over.
func (b *Bus) Unfinished(ctx context.Context) ([]Stored, error) {
	requests, err := b.Read(ctx, Requests("*"), 0)
	var open []Stored
	for _, request := range requests {
		if err != nil || request.Kind != event.KindPlanSubmitted {
			continue
		}
		if err = b.checkUnfinished(ctx, request.Plan); err == nil {
			open = append(open, request)
		}
		err = ignoring(err, ErrConflict)
	}
	return open, err
}
