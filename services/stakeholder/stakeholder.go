// Package stakeholder plays the customer's people, inbox, calendar and trial allowance, and prices
// every contact.
//
// Any replica can take any request. It catches up from the attempt's events, and its own is stored
// only if no other replica's came first.
package stakeholder

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/memo"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// keptAttempts is how many attempts' states a replica holds. Any other is rebuilt when needed.
const keptAttempts = 1024

type service struct {
	bus      *bus.Bus
	models   *model.Registry
	tasks    *scenario.Fetcher
	attempts *memo.Cache[*attempt]
	// decided makes attempts that ask the same at the same time wait for one model's decision.
	decided *memo.Cache[*event.Routing]
}

// attempt is a state, and how far into the stream it has been folded.
type attempt struct {
	sync.Mutex
	*state
	bus    *bus.Bus
	source event.Source
	latest uint64
	// routerFault is kept because waiting out an outage takes longer than a caller waits for a
	// reply. Without it, each repeat of the request would begin the wait anew.
	routerFault error
}

// Run answers contacts until ctx ends.
func Run(ctx context.Context, b *bus.Bus, models *model.Registry) error {
	return bus.Answer(ctx, b, event.Stakeholder, newService(b, models).handle)
}

func newService(b *bus.Bus, models *model.Registry) *service {
	return &service{
		bus: b, models: models, tasks: scenario.NewFetcher(),
		attempts: memo.New[*attempt](keptAttempts), decided: memo.New[*event.Routing](keptDecisions),
	}
}

func (s *service) handle(ctx context.Context, request contact.Request) (contact.Reply, error) {
	a, err := s.attempts.Get(ctx, fmt.Sprint(request.Source), func() (*attempt, error) {
		task, err := s.tasks.Task(ctx, s.bus.Blobs(request.Source.Plan), request.Task)
		if err != nil {
			return nil, err
		}
		return &attempt{state: newState(task.Cast), bus: s.bus, source: request.Source}, nil
	})
	var reply contact.Reply
	if err == nil {
		reply, err = s.settle(ctx, a, request)
	}
	if err == nil || ctx.Err() != nil {
		return reply, err
	}
	reply = contact.Reply{Fault: err.Error(), Remedy: event.RemedyRetry, SpentUSD: reply.SpentUSD}
	if model.IsFatal(err) {
		reply.Remedy = event.RemedyHalt
	}
	return reply, nil
}

func (s *service) settle(ctx context.Context, a *attempt, request contact.Request) (contact.Reply, error) {
	a.Lock()
	defer a.Unlock()
	for behind := a.seen() < request.Seen; ; {
		if behind {
			if err := a.catchUp(ctx); err != nil {
				return contact.Reply{}, err
			}
		}
		if reply, ok := a.immediate(request); ok {
			return reply, nil
		}
		err := s.record(ctx, a, request)
		if behind = errors.Is(err, bus.ErrConflict); err != nil && !behind {
			return contact.Reply{SpentUSD: a.spentUSD}, err
		}
	}
}

func (s *service) record(ctx context.Context, a *attempt, request contact.Request) error {
	var routed *event.Routing
	if question, needed := a.question(request); needed {
		var err error
		// Another replica may settle the request while this one waits for the model.
		if routed, err = s.route(ctx, a, request, question); err != nil || a.seen() != request.Seen {
			return err
		}
	}
	at := time.Now()
	return a.publish(ctx, at, a.decide(request, routed, at))
}

func (a *attempt) publish(ctx context.Context, at time.Time, payload event.Payload) error {
	e, err := event.New(a.source, a.tally.Count+1, at, payload)
	if err != nil {
		return err
	}
	stored, err := a.bus.PublishAfter(ctx, e, a.latest)
	if err != nil {
		return err
	}
	return a.fold(ctx, stored)
}

func (a *attempt) catchUp(ctx context.Context) error {
	missed, err := a.bus.Read(ctx, bus.Trace(a.source), a.latest)
	if err == nil && len(missed) == 0 {
		return errors.New("the attempt's earlier contacts are no longer in JetStream")
	}
	for _, stored := range missed {
		if err == nil {
			err = a.fold(ctx, stored)
		}
	}
	return err
}

func (a *attempt) fold(ctx context.Context, stored bus.Stored) error {
	payload, err := a.bus.Payload(ctx, stored.Event)
	if err == nil {
		a.apply(stored.Event, payload)
		a.latest = stored.Sequence
	}
	return err
}
