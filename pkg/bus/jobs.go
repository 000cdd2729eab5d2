package bus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/fdegym/fdegym/pkg/event"
)

// Protocol rises when a job needs something that an older worker cannot do.
const Protocol = 1

// Job is an attempt for an adapter, or a grading for a grader.
type Job struct {
	Protocol int `json:"protocol"`
	// Source is what the worker produces its events as.
	Source event.Source     `json:"source"`
	Run    event.RunPlanned `json:"run"`
	// Delivery is what a grader grades.
	Delivery event.Delivery `json:"delivery,omitzero"`
	// Sequence is that of the event that asked for the work.
	Sequence uint64 `json:"sequence"`
}

// Offer queues a job for the service that its source names. Offering it twice does no harm, since
// only one worker's claim can be stored.
func (b *Bus) Offer(ctx context.Context, job Job) error {
	job.Protocol = Protocol
	body, err := json.Marshal(job)
	if err != nil {
		return err
	}
	return b.Retry(ctx, "offer a job", tryTimeout, func(ctx context.Context) error {
		_, err := b.js.Publish(ctx, jobPrefix+"."+job.Source.Service(), body, jetstream.WithMsgID(fmt.Sprint(job.Source)))
		return err
	})
}

// Worker does the jobs of one service.
type Worker struct {
	// Service is event.Adapter or event.Grader.
	Service string
	// Slots is the most jobs that it does at once.
	Slots int
	// Claim is the event by which a worker of that name takes a job.
	Claim func(worker string) event.Payload
	// Do does a job. Its context ends with the cause ErrFenced if the job is taken away.
	Do func(ctx context.Context, work *Work) error
	// Failure is the last event of a job that Do could not finish.
	Failure func(cause error, spentUSD float64) event.Payload
}

// Work takes jobs, one for each free slot, until ctx ends. It returns when all have ended, which
// they must within Options.Drain.
func (b *Bus) Work(ctx context.Context, worker Worker) error {
	var queue jetstream.Consumer
	err := b.Retry(ctx, "join the job queue", tryTimeout, func(ctx context.Context) (err error) {
		queue, err = b.js.CreateOrUpdateConsumer(ctx, jobStream, jetstream.ConsumerConfig{
			Durable: worker.Service, FilterSubject: jobPrefix + "." + worker.Service, AckWait: tryTimeout, MaxAckPending: -1,
		})
		return err
	})
	draining, cutOff := outlasting(ctx, b.Drain)
	defer cutOff()
	var working sync.WaitGroup
	defer working.Wait()
	for slots := make(chan struct{}, worker.Slots); err == nil; {
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			return nil
		}
		var message jetstream.Msg
		if message, err = b.next(ctx, queue); err == nil {
			working.Go(func() {
				defer func() { <-slots }()
				b.take(draining, worker, message)
			})
		}
	}
	return unlessStopped(ctx, err)
}

// outlasting returns a context that ends a while after its parent.
func outlasting(parent context.Context, by time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	unwatch := context.AfterFunc(parent, func() { time.AfterFunc(by, cancel) })
	return ctx, func() { unwatch(); cancel() }
}

// unlessStopped drops the error of a service that was asked to stop.
func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() == nil {
		return err
	}
	return nil
}

// next waits for one message, and takes no more.
func (b *Bus) next(ctx context.Context, queue jetstream.Consumer) (message jetstream.Msg, err error) {
	for message == nil && err == nil {
		err = b.Retry(ctx, "fetch a message", tryTimeout, func(ctx context.Context) error {
			batch, err := queue.Fetch(1, jetstream.FetchContext(ctx))
			if err != nil {
				return err
			}
			if message = <-batch.Messages(); message != nil || errors.Is(batch.Error(), context.DeadlineExceeded) {
				return nil
			}
			return batch.Error()
		})
	}
	return message, err
}

func (b *Bus) take(ctx context.Context, worker Worker, message jetstream.Msg) {
	// An acknowledgement that is lost only brings the job back, to lose the claim.
	var job Job
	err := json.Unmarshal(message.Data(), &job)
	if job.Protocol > Protocol {
		b.Logger.Warn("declined a job that needs a newer fdegym", "protocol", job.Protocol)
		_ = message.NakWithDelay(b.Heartbeat)
		return
	}
	if err != nil {
		b.Logger.Error("dropped a job that cannot be read", "error", err)
		_ = message.Term()
		return
	}
	host, _ := os.Hostname()
	claim, err := event.New(job.Source, 1, time.Now(), worker.Claim(fmt.Sprintf("%s/%d", host, os.Getpid())))
	var stored Stored
	if err == nil {
		err = b.checkUnfinished(ctx, job.Source.Plan)
	}
	if err == nil {
		stored, err = b.PublishAfter(ctx, claim, 0)
	}
	if err != nil && !errors.Is(err, ErrConflict) {
		_ = message.Nak()
		return
	}
	_ = message.Ack()
	if err == nil {
		work := &Work{Job: job, Producer: &Producer{bus: b, source: job.Source, tally: event.Tally{}.With(stored.Event)}}
		ctx, stop := b.keepAlive(ctx, work)
		defer stop()
		b.counts.working.Add(1)
		defer b.counts.working.Add(-1)
		work.do(ctx, worker)
	}
}

// checkUnfinished gives ErrConflict for a plan that is over, whose claims may have been dropped.
func (b *Bus) checkUnfinished(ctx context.Context, plan string) error {
	return b.Retry(ctx, "look up a plan", tryTimeout, func(ctx context.Context) error {
		last, err := b.events.GetLastMsgForSubject(ctx, decisionsOf(plan))
		if err == nil {
			if stored, _ := b.decode(last.Data, last.Sequence); stored.Kind == event.KindPlanFinished {
				return permanent{ErrConflict}
			}
		}
		return ignoring(err, jetstream.ErrMsgNotFound)
	})
}

func ignoring(err, harmless error) error {
	if errors.Is(err, harmless) {
		return nil
	}
	return err
}
