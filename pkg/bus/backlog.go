package bus

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/fdegym/fdegym/pkg/event"
)

const (
	// recorders is the consumer that all recorders share. Its metadata names their log.
	recorders = "recorder"
	logKey    = "fdegym.log"

	batchEvents = 10_000
	batchBytes  = 16 << 20
	// batchPatience is how long an event waits for others, since a commit costs far more than a row.
	batchPatience = 50 * time.Millisecond
)

// Backlog is the events that are not in the log yet.
type Backlog struct {
	bus      *Bus
	consumer jetstream.Consumer
}

// Backlog binds the deployment to the log with the given id, and refuses any other from then on.
func (b *Bus) Backlog(ctx context.Context, logID string) (*Backlog, error) {
	backlog := &Backlog{bus: b}
	err := b.Retry(ctx, "open the backlog", tryTimeout, func(ctx context.Context) (err error) {
		if backlog.consumer, err = b.events.Consumer(ctx, recorders); err != nil {
			backlog.consumer, err = b.events.CreateConsumer(ctx, jetstream.ConsumerConfig{
				Durable: recorders, AckWait: b.Lease, MaxAckPending: 4 * batchEvents, Metadata: map[string]string{logKey: logID},
			})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if bound := backlog.consumer.CachedInfo().Config.Metadata[logKey]; bound != logID {
		return nil, fmt.Errorf("this NATS deployment records to log %s, not to log %s; point FDEGYM_CLICKHOUSE_URL at the deployment's own", bound, logID)
	}
	return backlog, nil
}

// Consume hands batches to store until ctx ends. A batch leaves the backlog only when store has
// returned nil; until then it is tried again.
func (l *Backlog) Consume(ctx context.Context, store func(context.Context, []Stored) error) error {
	arrivals := make(chan jetstream.Msg, batchEvents)
	consuming, err := l.consumer.Consume(func(message jetstream.Msg) {
		select {
		case arrivals <- message:
		case <-ctx.Done():
		}
	}, jetstream.PullMaxBytes(batchBytes), jetstream.PullExpiry(2*tryTimeout), jetstream.PullHeartbeat(tryTimeout/2))
	if err != nil {
		return err
	}
	defer consuming.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case first := <-arrivals:
			if err := l.storeBatch(ctx, gather(first, arrivals), store); err != nil {
				return unlessStopped(ctx, err)
			}
		}
	}
}

// gather makes a batch. It waits for no more once it holds a decision, which a command may be
// waiting to see recorded.
func gather(first jetstream.Msg, arrivals <-chan jetstream.Msg) (batch []jetstream.Msg) {
	patience := time.NewTimer(batchPatience)
	defer patience.Stop()
	for message, size, due := first, 0, false; ; {
		batch, size = append(batch, message), size+len(message.Data())
		due = due || strings.HasPrefix(message.Subject(), eventPrefix+"."+event.Dispatcher+".")
		if len(batch) == batchEvents || size >= batchBytes || due && len(arrivals) == 0 {
			return batch
		}
		select {
		case message = <-arrivals:
		case <-patience.C:
			return batch
		}
	}
}

func (l *Backlog) storeBatch(ctx context.Context, batch []jetstream.Msg, store func(context.Context, []Stored) error) error {
	events := make([]Stored, 0, len(batch))
	for _, message := range batch {
		metadata, err := message.Metadata()
		if err != nil {
			return err
		}
		if stored, ok := l.bus.decode(message.Data(), metadata.Sequence.Stream); ok {
			events = append(events, stored)
		}
	}
	err := l.bus.Retry(ctx, "record events", 10*time.Minute, func(ctx context.Context) error { return store(ctx, events) })
	if err != nil {
		return err
	}
	l.bus.counts.recorded.Add(int64(len(events)))
	for _, message := range batch {
		_ = message.Ack() // a lost one brings the event again, and the log takes it once
	}
	return nil
}

// Await returns when every event that is stored now is in the log.
func (l *Backlog) Await(ctx context.Context) error {
	var last uint64
	return l.bus.Retry(ctx, "see the last events recorded", tryTimeout, func(ctx context.Context) error {
		load, err := l.bus.Load(ctx)
		if last = cmp.Or(last, load.Last); err == nil && load.Recorded < last {
			err = fmt.Errorf("%d events wait for a recorder", load.Unrecorded)
		}
		return err
	})
}

// Reclaim makes the events that a dead recorder held available at once, not after its lease. No
// recorder may be running.
func (l *Backlog) Reclaim(ctx context.Context) (err error) {
	state := l.consumer.CachedInfo()
	if state.NumAckPending == 0 {
		return nil
	}
	if err := l.bus.events.DeleteConsumer(ctx, recorders); err != nil {
		return err
	}
	config := state.Config
	config.DeliverPolicy, config.OptStartSeq = jetstream.DeliverByStartSequencePolicy, state.AckFloor.Stream+1
	l.consumer, err = l.bus.events.CreateConsumer(ctx, config)
	return err
}
