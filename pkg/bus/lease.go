package bus

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/fdegym/fdegym/pkg/event"
)

// ErrFenced is the cause with which a job's context ends when the dispatcher has taken it away.
var ErrFenced = errors.New("the dispatcher withdrew this work")

// Work is a job that this worker has claimed.
type Work struct {
	Job
	*Producer
	nanoUSD atomic.Int64
	cancel  func(error)
}

// Spend adds to the money that the work has cost.
func (w *Work) Spend(usd float64) { w.nanoUSD.Add(int64(math.Round(usd * 1e9))) }

// Spent is the money that the work has cost so far.
func (w *Work) Spent() float64 { return float64(w.nanoUSD.Load()) / 1e9 }

// Record emits an event, and counts a model call's price as spend.
func (w *Work) Record(ctx context.Context, at time.Time, payload event.Payload) error {
	if call, ok := payload.(interface{ Price() float64 }); ok {
		w.Spend(call.Price())
	}
	return w.Emit(ctx, at, payload)
}

// Break ends the work's context with a fault, from wherever that is met. The first one counts.
func (w *Work) Break(fault error) { w.cancel(fault) }

// do runs the worker, and publishes its failure even if that was because ctx ended.
func (w *Work) do(ctx context.Context, worker Worker) {
	workCtx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	w.cancel = cancel
	err := worker.Do(workCtx, w)
	if err == nil {
		return
	}
	if err = cmp.Or(context.Cause(workCtx), err); ctx.Err() != nil && !errors.Is(err, ErrFenced) {
		err = fmt.Errorf("its %s was stopped", worker.Service)
	}
	lasting, giveUp := outlasting(ctx, tryTimeout)
	defer giveUp()
	if err := w.Emit(lasting, time.Now(), worker.Failure(err, w.Spent())); err != nil {
		w.bus.Logger.Warn("could not report a failure; the lease will run out instead", "run", w.Source.Run, "error", err)
	}
}

// Beat is a worker's sign of life.
type Beat struct {
	Source event.Source `json:"source"`
	// Sequence is the job's. A dispatcher that has not read so far cannot judge the beat.
	Sequence uint64  `json:"sequence"`
	SpentUSD float64 `json:"spent_usd"`
	// Fence tells the worker to stop.
	Fence func() `json:"-"`
}

// keepAlive sends beats until stop is called. Any reply to one is a fence.
func (b *Bus) keepAlive(parent context.Context, work *Work) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	go func() {
		for ctx.Err() == nil {
			body, _ := json.Marshal(Beat{Source: work.Source, Sequence: work.Sequence, SpentUSD: work.Spent()}) //nolint:errchkjson // the float is finite
			interval, next := context.WithTimeout(ctx, b.Heartbeat)
			if _, err := b.conn.RequestWithContext(interval, beatSubject, body); err == nil {
				cancel(ErrFenced)
			}
			<-interval.Done()
			next()
		}
	}()
	return ctx, func() { cancel(nil) }
}

// Beats delivers every worker's beats until ctx ends.
func (b *Bus) Beats(ctx context.Context) (<-chan Beat, error) {
	beats := make(chan Beat)
	subscription, err := b.conn.Subscribe(beatSubject, func(message *nats.Msg) {
		beat := Beat{Fence: func() { _ = message.Respond([]byte("fenced")) }} // the next beat asks again
		if json.Unmarshal(message.Data, &beat) == nil {
			select {
			case beats <- beat:
			case <-ctx.Done():
			}
		}
	})
	if err == nil {
		context.AfterFunc(ctx, func() { _ = subscription.Unsubscribe() })
	}
	return beats, err
}
