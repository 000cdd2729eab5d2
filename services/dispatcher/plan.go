package dispatcher

import (
	"fmt"
	"slices"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
)

// plan is the fold of one plan's status events. It does no I/O and has no clock.
//
// Its caller must store what next returns, guarded by latest, and apply it before asking again.
// The dispatcher's events alone move a run from stage to stage; a worker's only inform the next
// decision. So replicas that saw the two interleaved differently still agree.
type plan struct {
	source     event.Source
	parallel   int
	budgetUSD  float64
	leaseTicks int

	runs []*run
	byID map[string]*run
	// announced and begun are how far into runs the planning and the handing out have come.
	announced, begun int
	// active holds the runs that have begun and not finished, oldest first.
	active []*run

	// latest is the sequence of the dispatcher's last event.
	latest   uint64
	spentUSD float64
	// stop is set once no more attempts may be made.
	stop     *event.PlanFinished
	finished bool
	// held puts off new attempts while JetStream is short of room.
	held bool
}

// decision is an event that the dispatcher should produce.
type decision struct {
	source  event.Source
	n       int
	payload event.Payload
}

func newPlan(submission event.Source, submitted *event.PlanSubmitted, leaseTicks int) *plan {
	p := &plan{
		source:   submission.As(event.Instance(event.Dispatcher, submission.Plan)),
		parallel: max(submitted.Parallel, 1), budgetUSD: submitted.BudgetUSD, spentUSD: submitted.SpentUSD,
		leaseTicks: leaseTicks, byID: map[string]*run{},
	}
	for _, left := range submitted.Continues {
		p.runs = append(p.runs, continued(left))
	}
	for id, spec := range submitted.Runs(submission.Plan) {
		p.runs = append(p.runs, &run{id: id, spec: spec})
	}
	for _, r := range p.runs {
		p.byID[r.id] = r
	}
	return p
}

// apply folds in an event. One that was applied before changes nothing.
func (p *plan) apply(e bus.Stored, payload event.Payload) {
	r := p.byID[e.Run]
	switch {
	case e.Service() == event.Dispatcher:
		if e.Sequence > p.latest {
			p.latest = e.Sequence
			p.decided(r, e, payload)
		}
	case e.Kind == event.KindPlanCancelled && p.stop == nil:
		p.stop = &event.PlanFinished{Outcome: event.PlanStopped, Reason: payload.(*event.PlanCancelled).Reason}
	case r != nil && r.workOf(e.Source) != nil:
		r.work.reported(e.Event, payload)
	}
}

func (p *plan) decided(r *run, e bus.Stored, payload event.Payload) {
	if r == nil {
		p.finished = p.finished || e.Kind == event.KindPlanFinished
		return
	}
	if voided, ok := payload.(*event.AttemptVoided); ok {
		p.spentUSD += voided.SpentUSD
		if voided.Remedy == event.RemedyHalt && p.stop == nil {
			p.stop = &event.PlanFinished{Outcome: event.PlanHalted, Reason: voided.Reason}
		}
	} else if r.work != nil {
		p.spentUSD += r.work.spentUSD
	}
	r.decided(e.Event, e.Sequence, payload)
	if r.stage == finished {
		p.active = slices.DeleteFunc(p.active, func(other *run) bool { return other == r })
	} else if e.Kind != event.KindRunPlanned && !slices.Contains(p.active, r) {
		p.active = append(p.active, r)
	}
}

// beat notes a sign of life, and reports whether the worker may go on.
func (p *plan) beat(beat bus.Beat) bool {
	r := p.byID[beat.Source.Run]
	if r == nil || r.workOf(beat.Source) == nil {
		return false
	}
	r.work.silence, r.work.spentUSD = 0, max(r.work.spentUSD, beat.SpentUSD)
	return true
}

// tick lets one heartbeat's time pass. A job that waits for a worker has no lease to lose.
func (p *plan) tick() {
	for _, r := range p.active {
		if r.work != nil && r.work.claimed {
			r.work.silence++
		}
	}
}

// next returns the next decision, or nil if there is nothing to do but wait.
func (p *plan) next() *decision {
	if p.finished {
		return nil
	}
	for ; p.announced < len(p.runs); p.announced++ {
		if r := p.runs[p.announced]; !r.planned {
			return p.about(r, 0, r.spec)
		}
	}
	inFlight, candidate := 0, (*run)(nil)
	for _, r := range p.active {
		if payload := r.next(p); payload != nil {
			return p.about(r, r.attempt, payload)
		}
		if r.stage != waiting {
			inFlight++
		} else if candidate == nil {
			candidate = r
		}
	}
	if candidate == nil {
		candidate = p.notBegun()
	}
	switch {
	case candidate == nil || p.stop != nil || inFlight >= p.parallel:
	case candidate.stage != waiting:
		return p.about(candidate, candidate.attempt, candidate.next(p))
	case p.held:
		return nil
	case p.affords(candidate, inFlight):
		return p.about(candidate, candidate.attempt+1, event.AttemptDispatched{})
	}
	if inFlight > 0 {
		return nil
	}
	return &decision{p.source, 1, p.outcome(candidate)}
}

func (p *plan) notBegun() *run {
	for ; p.begun < len(p.runs); p.begun++ {
		if r := p.runs[p.begun]; r.stage != finished && !slices.Contains(p.active, r) {
			return r
		}
	}
	return nil
}

// affords keeps each attempt's limit in reserve, so that only the last can pass the budget.
func (p *plan) affords(candidate *run, inFlight int) bool {
	if p.budgetUSD == 0 {
		return true
	}
	committed := p.spentUSD + candidate.spec.Agent.Limits.USD
	for _, r := range p.active {
		if r.stage == attempting {
			committed += max(r.spec.Agent.Limits.USD, r.work.spentUSD)
		}
	}
	return p.spentUSD < p.budgetUSD && (inFlight == 0 || committed <= p.budgetUSD)
}

func (p *plan) outcome(unfinished *run) event.PlanFinished {
	switch {
	case unfinished == nil:
		return event.PlanFinished{Outcome: event.PlanDone}
	case p.stop != nil:
		return *p.stop
	}
	return event.PlanFinished{Outcome: event.PlanOutOfCash, Reason: fmt.Sprintf("$%.2f of a budget of $%.2f is spent", p.spentUSD, p.budgetUSD)}
}

func (p *plan) about(r *run, attempt int, payload event.Payload) *decision {
	source := p.source
	source.Run, source.Attempt = r.id, attempt
	return &decision{source, r.produced[attempt] + 1, payload}
}

// unclaimed lists the jobs that were asked for after a sequence and that no worker has taken.
func (p *plan) unclaimed(after uint64) []bus.Job {
	var jobs []bus.Job
	for _, r := range p.active {
		if w := r.work; w != nil && !w.claimed && w.sequence > after {
			source := p.source.As(w.producer)
			source.Run, source.Attempt = r.id, r.attempt
			jobs = append(jobs, bus.Job{Source: source, Run: r.spec, Delivery: r.delivery, Sequence: w.sequence})
		}
	}
	return jobs
}
