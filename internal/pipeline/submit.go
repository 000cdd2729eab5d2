package pipeline

import (
	"context"
	"slices"
	"time"

	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/steps"
)

// A client's events in a plan are these two, so their numbers are fixed.
const (
	submissionNumber = 1
	cancelNumber     = 2
)

func clientOf(experiment, plan string) event.Source {
	return event.Source{Experiment: experiment, Plan: plan, Producer: event.Instance(event.Client, plan)}
}

// Submit stores a plan's blobs and its experiment's routing decisions, and then the plan.
func (p *Pipeline) Submit(ctx context.Context, plan *planner.Plan) error {
	if err := p.restoreDecisions(ctx, plan.Experiment); err != nil {
		return err
	}
	e, err := event.New(clientOf(plan.Experiment, plan.ID), submissionNumber, time.Now(), plan.PlanSubmitted)
	if err != nil {
		return err
	}
	for _, hash := range e.Blobs {
		content, err := plan.Blob(ctx, hash)
		if err == nil {
			_, err = p.Bus.Blobs(plan.ID).Put(ctx, content)
		}
		if err != nil {
			return err
		}
	}
	// What came from the log is in it already, and would make too long a list for one message.
	e.Blobs = slices.DeleteFunc(e.Blobs, plan.FromLog)
	_, err = p.Bus.Publish(ctx, e)
	return err
}

// Running returns those of an experiment's plans that the services are still working on. A plan
// that has not finished and is not in JetStream died with its owner. The live runs of outside agents
// are theirs alone to end: they are not returned, and the history leaves them out from then on.
func (p *Pipeline) Running(ctx context.Context, history *planner.History) (running []*planner.Plan, err error) {
	for _, past := range history.Plans {
		if past.Finished != nil {
			continue
		}
		held, err := p.Bus.Read(ctx, bus.Requests(past.ID), 0)
		if err != nil {
			return nil, err
		}
		if steps.IsOutside(past.PlanSubmitted) {
			if len(held) > 0 || hasHolder(ctx, p.app, p.log, past.ID) {
				history.Leave(past)
			}
		} else if len(held) > 0 {
			running = append(running, &planner.Plan{ID: past.ID, Experiment: history.Experiment, PlanSubmitted: past.PlanSubmitted})
		}
	}
	return running, nil
}

// Cancel asks a plan to stop. Attempts under way are voided; what has been delivered is graded.
func (p *Pipeline) Cancel(ctx context.Context, experiment, plan, reason string) error {
	e, err := event.New(clientOf(experiment, plan), cancelNumber, time.Now(), event.PlanCancelled{Reason: reason})
	if err == nil {
		_, err = p.Bus.Publish(ctx, e)
	}
	return err
}

// Follow shows a plan's progress to observe, and returns how the plan finished. When ctx ends, a
// plan that runs in this process is cancelled and followed to its end; any other runs on.
func (p *Pipeline) Follow(ctx context.Context, experiment, plan string, observe func(event.Event, event.Payload)) (*event.PlanFinished, error) {
	following, stop := context.WithCancel(p.failed)
	defer stop()
	feed, err := p.Bus.Follow(following, bus.Status(plan), 0)
	for interrupted := ctx.Done(); err == nil; {
		select {
		case <-following.Done():
			return nil, context.Cause(following)
		case <-interrupted:
			if interrupted = nil; p.server == nil {
				return nil, ctx.Err()
			}
			err = p.Cancel(following, experiment, plan, "interrupted")
		case next := <-feed:
			payload, decodeErr := next.Decode()
			if finished, ok := payload.(*event.PlanFinished); ok {
				return finished, nil
			}
			observe(next.Event, payload)
			err = decodeErr
		}
	}
	return nil, err
}
