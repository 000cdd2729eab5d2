package steps

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"

	"github.com/nats-io/nats.go"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
)

// MaxRequestBytes is the size of the largest step, as JSON.
const MaxRequestBytes = 32 << 20

var (
	// ErrUnknown means that no outside agent's run has the id.
	ErrUnknown = errors.New("no run of that id was started for an outside agent")
	// ErrOver means that the run takes no more steps: it was submitted, ran out of time, or broke.
	ErrOver = errors.New("the run is over")
	// ErrRefused is wrapped when a step was not taken, and the run goes on.
	ErrRefused = errors.New("the step was refused")
)

var runID = regexp.MustCompile(`^([a-z0-9]{1,64})-1$`)

// RunOf returns the id of an outside plan's one run.
func RunOf(plan string) string { return plan + "-1" }

// PlanOf undoes RunOf, or returns ErrUnknown.
func PlanOf(run string) (string, error) {
	if parts := runID.FindStringSubmatch(run); parts != nil {
		return parts[1], nil
	}
	return "", ErrUnknown
}

// Run is a handle on a run. It is safe for concurrent use, and any number of processes may hold one.
type Run struct {
	ID string

	bus *bus.Bus
	// adapter is the source of the attempt's events.
	adapter event.Source
	// open ends when the run is over, or the handle closed.
	open context.Context
	end  context.CancelFunc
}

// Join returns a handle on a run whose plan JetStream holds, or ErrUnknown. The caller closes it.
func Join(ctx context.Context, b *bus.Bus, id string) (*Run, error) {
	plan, err := PlanOf(id)
	if err != nil {
		return nil, err
	}
	requests, err := b.Read(ctx, bus.Requests(plan), 0)
	if err != nil || len(requests) == 0 {
		return nil, cmp.Or(err, ErrUnknown)
	}
	payload, err := b.Payload(ctx, requests[0].Event)
	if submitted, ok := payload.(*event.PlanSubmitted); !ok || !IsOutside(*submitted) {
		return nil, cmp.Or(err, ErrUnknown)
	}
	r := &Run{ID: id, bus: b, adapter: event.Source{Plan: plan, Run: id, Attempt: 1, Producer: event.Adapter}}
	r.open, r.end = context.WithCancel(context.WithoutCancel(ctx))
	stopWaiting := context.AfterFunc(ctx, r.end)
	defer stopWaiting()
	feed, err := b.Follow(r.open, bus.Status(plan), 0)
	if err != nil {
		r.end()
		return nil, err
	}
	go r.watch(feed)
	return r, nil
}

func (r *Run) watch(feed <-chan bus.Followed) {
	defer r.end()
	for {
		select {
		case <-r.open.Done():
			return
		case next := <-feed:
			switch next.Kind {
			case event.KindDelivered, event.KindAttemptFailed, event.KindAttemptVoided, event.KindPlanFinished:
				return
			}
		}
	}
}

// Close frees the handle. The run goes on.
func (r *Run) Close() { r.end() }

// Done is closed when the run is over, or the handle closed.
func (r *Run) Done() <-chan struct{} { return r.open.Done() }

// whileOpen cuts work short when the run is over, since nobody would answer it.
func (r *Run) whileOpen(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(r.open, func() { cancel(ErrOver) })()
	err := work(ctx)
	// Only an embedded server closes the connection, and the run ends with it.
	if errors.Is(err, ErrOver) || errors.Is(err, nats.ErrConnectionClosed) {
		return ErrOver
	}
	return err
}

// Brief waits until the workspace is ready, and returns the text of TASK.md.
func (r *Run) Brief(ctx context.Context) (brief string, err error) {
	err = r.whileOpen(ctx, func(ctx context.Context) error {
		feed, err := r.bus.Follow(ctx, bus.Trace(r.adapter), 0)
		for err == nil {
			select {
			case <-ctx.Done():
				return context.Cause(ctx)
			case next := <-feed:
				var payload event.Payload
				payload, err = r.bus.Payload(ctx, next.Event)
				if briefed, ok := payload.(*event.Briefed); ok {
					brief = briefed.Brief
					return nil
				}
			}
		}
		return err
	})
	return brief, err
}

// Use calls one of the five tools, with arguments in JSON. A call with the id of an earlier one
// gets that one's result; an empty id is always new.
func (r *Run) Use(ctx context.Context, call event.ToolRequest) (Result, error) {
	return r.await(ctx, Request{Op: OpUse, Key: cmp.Or(call.ID, rand.Text()), Tool: call.Name, Arguments: call.Arguments})
}

// await repeats a request until its reply has a result.
func (r *Run) await(ctx context.Context, request Request) (Result, error) {
	request, err := r.packed(ctx, request)
	for err == nil {
		var reply Reply
		if reply, err = r.call(ctx, request); reply.Result != nil {
			return *reply.Result, nil
		}
	}
	return Result{}, err
}

// Submit ends the agent's work; steps under way are stopped. For a run that is over it does nothing.
func (r *Run) Submit(ctx context.Context, summary string) error {
	request, err := r.packed(ctx, Request{Op: OpSubmit, Summary: summary})
	if err == nil {
		_, err = r.call(ctx, request)
	}
	if errors.Is(err, ErrOver) {
		return nil
	}
	return err
}

// packed moves a large request into a blob.
func (r *Run) packed(ctx context.Context, request Request) (Request, error) {
	body, err := event.Marshal(request)
	switch {
	case err != nil || len(body) <= MostBytes:
		return request, err
	case len(body) > MaxRequestBytes:
		return request, fmt.Errorf("%w: it is larger than %d MiB", ErrRefused, MaxRequestBytes>>20)
	}
	packed := Request{Op: request.Op, Key: request.Key}
	err = r.whileOpen(ctx, func(ctx context.Context) (err error) {
		packed.Blob, err = r.bus.Blobs(r.adapter.Plan).Put(ctx, body)
		return err
	})
	return packed, err
}

func (r *Run) call(ctx context.Context, request Request) (reply Reply, err error) {
	err = r.whileOpen(ctx, func(ctx context.Context) (err error) {
		reply, err = bus.Call[Reply](ctx, r.bus, Address(r.ID), 5*LongestWait, request)
		return err
	})
	switch {
	case reply.Over:
		err = ErrOver
	case reply.Refusal != "":
		err = fmt.Errorf("%w: %s", ErrRefused, reply.Refusal)
	}
	return reply, err
}
