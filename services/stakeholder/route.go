package stakeholder

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/routing"
)

// keptDecisions is how many of a model's decisions a replica holds. JetStream holds all.
const keptDecisions = 4096

// route decides a question. A model is asked only what nobody in the experiment has asked before.
func (s *service) route(ctx context.Context, a *attempt, request contact.Request, q routing.Question) (*event.Routing, error) {
	router := routing.Name(q.Cast, request.RouterModel)
	if !routing.ByModel(router) {
		return new(routing.WithoutModel(q)), nil
	}
	if a.routerFault != nil {
		return nil, a.routerFault
	}
	key := routing.DecisionKey(router, request.Task, q.Person.ID, q.Text, q.Earlier)
	decision, err := s.decided.Get(ctx, key+a.source.Experiment, func() (*event.Routing, error) {
		decisions, err := s.bus.Decisions(ctx, a.source.Experiment)
		if err != nil {
			return nil, err
		}
		if stored, err := decisions.Get(ctx, key); stored != nil || err != nil {
			return stored, err
		}
		proposed, err := s.askModel(ctx, a, router, q)
		if err != nil {
			return nil, err
		}
		return decisions.Settle(ctx, key, &proposed)
	})
	if err != nil {
		a.routerFault = fmt.Errorf("the router failed: %w", err)
	}
	return decision, a.routerFault
}

func (s *service) askModel(ctx context.Context, a *attempt, name string, q routing.Question) (event.Routing, error) {
	client, err := s.models.Client(name)
	if err != nil {
		// No new attempt can mend this replica's settings.
		return event.Routing{}, &model.Error{Fault: model.Locked, Model: name, Message: err.Error()}
	}
	router := routing.ModelRouter{Name: name, Client: client, Record: a.recordCall}
	return router.Route(ctx, q)
}

// recordCall publishes a call even if another replica's events came first, since it has been paid
// for. Only the closing tally ends that: an event after it would leave the attempt's seal wrong.
func (a *attempt) recordCall(ctx context.Context, began time.Time, call event.ModelCall) error {
	for !a.closed {
		if err := a.publish(ctx, began, call); !errors.Is(err, bus.ErrConflict) {
			return err
		}
		if err := a.catchUp(ctx); err != nil {
			return err
		}
	}
	a.bus.Logger.Warn("a router call ended after its attempt, and is not in the log", "run", a.source.Run, "usd", call.Price())
	return nil
}
