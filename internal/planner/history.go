package planner

import (
	"context"
	"maps"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// History is what the log says of an experiment's plans and of where each run stands.
type History struct {
	Experiment string
	// Plans has the oldest first.
	Plans []PastPlan

	log  eventlog.Reader
	runs map[string]*pastRun
	left int
}

// PastPlan is a submission. Finished is nil while it runs, and if its owner was killed.
type PastPlan struct {
	ID string
	event.PlanSubmitted
	Finished *event.PlanFinished

	at event.Event
}

type pastRun struct {
	event.Unfinished
	graded bool
	// ended is the last attempt that was sealed or voided, and gaveUp the last at which a plan did.
	ended, gaveUp int
	// delivered is the seal that an attempt has earned, whether or not it got it.
	delivered map[int]event.AttemptSealed
}

// ReadHistory reads an experiment's plans and runs.
func ReadHistory(ctx context.Context, log eventlog.Reader, experiment string) (*History, error) {
	h := &History{Experiment: experiment, log: log, runs: map[string]*pastRun{}}
	finished := map[string]*event.PlanFinished{}
	for e, err := range log.Events(ctx, eventlog.Filter{Experiments: []string{experiment}, Kinds: []event.Kind{
		event.KindPlanSubmitted, event.KindPlanFinished, event.KindRunPlanned, event.KindAttemptDispatched, event.KindDelivered,
		event.KindAttemptSealed, event.KindAttemptVoided, event.KindGraded, event.KindRunFinished,
	}}) {
		whole := e
		if err == nil && e.Kind != event.KindDelivered && e.Kind != event.KindGraded {
			whole, err = event.Inflate(ctx, e, log)
		}
		var payload event.Payload
		if err == nil {
			payload, err = whole.Decode()
		}
		if err != nil {
			return nil, err
		}
		switch payload := payload.(type) {
		case *event.PlanSubmitted:
			h.Plans = append(h.Plans, PastPlan{ID: e.Plan, PlanSubmitted: *payload, at: e})
			for id, spec := range payload.Runs(e.Plan) {
				h.run(id).Spec = spec
			}
		case *event.PlanFinished:
			finished[e.Plan] = payload
		default:
			h.run(e.Run).apply(e, payload)
		}
	}
	slices.SortFunc(h.Plans, func(a, b PastPlan) int { return event.Chronological(a.at, b.at) })
	for i, plan := range h.Plans {
		h.Plans[i].Finished = finished[plan.ID]
	}
	return h, nil
}

// Leave keeps the runs of a plan out of those that Resume and Regrade take up.
func (h *History) Leave(plan PastPlan) {
	for id := range plan.Runs(plan.ID) {
		delete(h.runs, id)
		h.left++
	}
}

func (h *History) run(id string) *pastRun {
	if h.runs[id] == nil {
		h.runs[id] = &pastRun{Unfinished: event.Unfinished{Run: id}, delivered: map[int]event.AttemptSealed{}}
	}
	return h.runs[id]
}

func (r *pastRun) apply(e event.Event, payload event.Payload) {
	r.Attempts = max(r.Attempts, e.Attempt)
	switch payload := payload.(type) {
	case *event.RunPlanned:
		r.Spec, r.Planned = *payload, true
	case *event.Delivered:
		r.delivered[e.Attempt] = event.SealOf(e, payload)
	case *event.AttemptSealed:
		r.Seal, r.ended = payload, max(r.ended, e.Attempt)
	case *event.AttemptVoided:
		r.ended = max(r.ended, e.Attempt)
	case *event.Graded:
		r.graded = true
	case *event.RunFinished:
		if payload.GaveUp != "" {
			r.gaveUp = max(r.gaveUp, e.Attempt)
		}
	}
}

func (h *History) sortedRuns() []*pastRun {
	runs := make([]*pastRun, 0, len(h.runs))
	for _, id := range slices.Sorted(maps.Keys(h.runs)) {
		runs = append(runs, h.runs[id])
	}
	return runs
}
