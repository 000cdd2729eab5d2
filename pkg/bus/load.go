package bus

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/nats-io/nats.go/jetstream"
)

// Load is how much JetStream holds, for the whole deployment.
type Load struct {
	// Last is the sequence of the newest event. All events up to Recorded are in the log.
	Last, Recorded uint64
	Unrecorded     uint64
	// Bytes is the size of the events, and MaxBytes their limit, or below 1 if there is none.
	Bytes    uint64
	MaxBytes int64
}

// Crowded reports whether work that is under way needs the room that is left. It is false once the
// recorders have caught up, since waiting would then free nothing more.
func (l Load) Crowded() bool {
	return l.MaxBytes > 0 && l.Bytes > uint64(l.MaxBytes)/2 && l.Unrecorded > 0
}

// Load asks the server once.
func (b *Bus) Load(ctx context.Context) (Load, error) {
	// New handles, because asking a shared one for its state is not safe for concurrent use.
	stream, err := b.js.Stream(ctx, eventStream)
	if err != nil {
		return Load{}, err
	}
	info := stream.CachedInfo()
	load := Load{Last: info.State.LastSeq, Unrecorded: info.State.Msgs, Bytes: info.State.Bytes, MaxBytes: info.Config.MaxBytes}
	consumer, err := stream.Consumer(ctx, recorders)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		return load, nil
	}
	if err != nil {
		return load, err
	}
	state := consumer.CachedInfo()
	load.Recorded, load.Unrecorded = state.AckFloor.Stream, state.NumPending+uint64(state.NumAckPending)
	// With nothing waiting, a gap after the floor is only events that were dropped.
	if load.Unrecorded == 0 {
		load.Recorded = max(load.Recorded, min(load.Last, state.Delivered.Stream))
	}
	return load, nil
}

// Counts are what one connection has done.
type Counts struct {
	Published, Recorded, Retries int64
	// Working is the jobs that it has now.
	Working int64
}

type counts struct{ published, recorded, retries, working atomic.Int64 }

// Counts reads the connection's counters.
func (b *Bus) Counts() Counts {
	return Counts{b.counts.published.Load(), b.counts.recorded.Load(), b.counts.retries.Load(), b.counts.working.Load()}
}
