package bus

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/fdegym/fdegym/pkg/event"
)

// sweepers is the consumer that follows the dispatcher's decisions, Options.Linger behind.
const sweepers = "sweeper"

// Sweep drops finished work from JetStream once it is in the log, until ctx ends: a run's trace
// when the run is over, and the rest when its plan is. Any number may sweep at once.
func (b *Bus) Sweep(ctx context.Context) error {
	var decisions jetstream.Consumer
	err := b.Retry(ctx, "join the sweepers", tryTimeout, func(ctx context.Context) (err error) {
		decisions, err = b.events.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: sweepers, FilterSubject: decisionsOf("*"), AckWait: b.Linger + b.Lease, MaxAckPending: 1,
		})
		return err
	})
	for err == nil {
		var message jetstream.Msg
		if message, err = b.next(ctx, decisions); err == nil {
			if err = b.sweepAfter(ctx, message); err == nil {
				_ = message.Ack() // if it is lost, the same is swept again
			} else {
				_ = message.Nak()
			}
		}
	}
	return unlessStopped(ctx, err)
}

func (b *Bus) sweepAfter(ctx context.Context, message jetstream.Msg) error {
	metadata, err := message.Metadata()
	if err != nil {
		return err
	}
	end, _ := b.decode(message.Data(), metadata.Sequence.Stream)
	if end.Kind != event.KindRunFinished && end.Kind != event.KindPlanFinished {
		return nil
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(time.Until(metadata.Timestamp.Add(b.Linger))):
	}
	return b.Retry(ctx, "drop finished work", time.Minute, func(ctx context.Context) error {
		load, err := b.Load(ctx)
		switch {
		case err != nil:
			return err
		case load.Recorded < end.Sequence:
			return fmt.Errorf("%d events wait for a recorder", load.Unrecorded)
		case end.Kind == event.KindRunFinished:
			return b.purge(ctx, []string{"*", end.Plan, end.Run, "*", traceLane}, load.Recorded+1)
		}
		return b.dropPlan(ctx, end, load.Recorded)
	})
}

// dropPlan leaves the plan's last decision, which tells whoever comes late that the plan is over.
func (b *Bus) dropPlan(ctx context.Context, end Stored, recorded uint64) error {
	// The submission goes first: a dispatcher that read it alone would run the plan again.
	for _, service := range []string{event.Client, event.Adapter, event.Stakeholder, event.Grader} {
		if err := b.purge(ctx, []string{service, end.Plan, ">"}, recorded+1); err != nil {
			return err
		}
	}
	if err := b.purge(ctx, []string{event.Dispatcher, end.Plan, ">"}, end.Sequence); err != nil {
		return err
	}
	if err := b.Blobs(end.Plan).drop(ctx); err != nil {
		return err
	}
	return b.dropDecisions(ctx, end.Experiment)
}

func (b *Bus) purge(ctx context.Context, subject []string, before uint64) error {
	return b.events.Purge(ctx, jetstream.WithPurgeSubject(eventPrefix+"."+strings.Join(subject, ".")), jetstream.WithPurgeSequence(before))
}
