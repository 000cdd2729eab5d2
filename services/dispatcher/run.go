package dispatcher

import (
	"fmt"

	"github.com/fdegym/fdegym/pkg/event"
)

const (
	// maxAttempts and maxGradings count within one plan, so a resume or regrade starts afresh.
	maxAttempts = 3
	maxGradings = 3
)

// stage is where the dispatcher's own events have left a run.
type stage int

const (
	waiting    stage = iota // for its first or next attempt
	attempting              // an adapter has it, or is offered it
	sealed                  // it needs a grading
	grading                 // a grader has it, or is offered it
	finished
)

// run is the fold of one run's events.
type run struct {
	id      string
	spec    event.RunPlanned
	planned bool
	stage   stage
	// attempt is the number of the latest; attempts and gradings count this plan's.
	attempt, attempts, gradings int
	// produced counts the dispatcher's events by attempt.
	produced map[int]int
	delivery event.Delivery
	// voided is why the latest attempt does not count.
	voided *event.AttemptVoided
	// work is the attempt or grading that is under way.
	work *work
}

// work is what is known of a worker's job.
type work struct {
	producer string
	// sequence is that of the event that asked for it.
	sequence uint64
	claimed  bool
	// silence is the number of ticks since the worker's last sign of life.
	silence  int
	spentUSD float64
	// verdict is what the worker's last event calls for.
	verdict event.Payload
}

// continued takes a run up where an earlier plan left it.
func continued(left event.Unfinished) *run {
	r := &run{id: left.Run, spec: left.Spec, planned: left.Planned, attempt: left.Attempts}
	switch {
	case left.Open && left.Seal != nil:
		r.stage, r.work = attempting, &work{verdict: *left.Seal}
	case left.Open:
		r.stage, r.work = attempting, &work{verdict: event.AttemptVoided{Reason: "it was interrupted", Remedy: event.RemedyRetry}}
	case left.Seal != nil:
		r.stage, r.delivery = sealed, left.Seal.Delivery
	}
	return r
}

// decided applies one of the dispatcher's own events.
func (r *run) decided(e event.Event, sequence uint64, payload event.Payload) {
	if r.produced == nil {
		r.produced = map[int]int{}
	}
	r.produced[e.Attempt] = e.N
	switch payload := payload.(type) {
	case *event.RunPlanned:
		r.planned = true
	case *event.AttemptDispatched:
		r.stage, r.attempt, r.attempts, r.voided = attempting, e.Attempt, r.attempts+1, nil
		r.work = &work{producer: event.Adapter, sequence: sequence}
	case *event.AttemptVoided:
		r.stage, r.work, r.voided = waiting, nil, payload
	case *event.AttemptSealed:
		r.stage, r.work, r.delivery = sealed, nil, payload.Delivery
	case *event.GradingRequested:
		r.stage, r.gradings = grading, r.gradings+1
		r.work = &work{producer: event.Instance(event.Grader, payload.Grading), sequence: sequence}
	case *event.RunFinished:
		r.stage, r.work, r.produced = finished, nil, nil
	}
}

// workOf returns the work under way if it is the source's. Any other worker is fenced.
func (r *run) workOf(source event.Source) *work {
	if r.work == nil || r.attempt != source.Attempt || r.work.producer != source.Producer {
		return nil
	}
	return r.work
}

// reported applies an event of the worker's.
func (w *work) reported(e event.Event, payload event.Payload) {
	w.claimed = true
	switch payload := payload.(type) {
	case *event.Delivered:
		w.spentUSD, w.verdict = payload.SpentUSD, event.SealOf(e, payload)
	case *event.AttemptFailed:
		w.spentUSD, w.verdict = payload.SpentUSD, event.AttemptVoided{Reason: payload.Error, Remedy: payload.Remedy, SpentUSD: payload.SpentUSD}
	case *event.Graded:
		w.spentUSD, w.verdict = payload.SpentUSD, event.RunFinished{}
	case *event.GradingFailed:
		w.spentUSD, w.verdict = payload.SpentUSD, event.RunFinished{GaveUp: "grading failed: " + payload.Error}
	}
}

// next is what should happen to a run that has begun, if anything, short of a new attempt.
func (r *run) next(p *plan) event.Payload {
	switch r.stage {
	case attempting:
		return r.judgeAttempt(p)
	case sealed:
		return r.requestGrading(p)
	case grading:
		return r.judgeGrading(p)
	case waiting:
		switch {
		case r.voided != nil && r.isOutside():
			// Its agent would meet a fresh workspace, and fresh prices, with all that it has learned.
			return event.RunFinished{GaveUp: r.voided.Reason}
		case r.voided == nil || p.stop != nil:
		case r.voided.Remedy == event.RemedyGiveUp:
			return event.RunFinished{GaveUp: r.voided.Reason}
		case r.attempts >= maxAttempts:
			return event.RunFinished{GaveUp: fmt.Sprintf("%d attempts were void; the last: %s", r.attempts, r.voided.Reason)}
		}
	case finished:
	}
	return nil
}

func (r *run) isOutside() bool { return r.spec.Agent.Kind == event.AgentOutside }

// judgeAttempt lets an outside agent's attempt outlast a cancellation, by which it could otherwise
// drop a run that is going badly.
func (r *run) judgeAttempt(p *plan) event.Payload {
	switch w := r.work; {
	case w.verdict != nil:
		return w.verdict
	case p.stop != nil && (!r.isOutside() || !w.claimed):
		return event.AttemptVoided{Reason: "the experiment was " + p.stop.Outcome, Remedy: event.RemedyRetry, SpentUSD: w.spentUSD}
	case w.silence > p.leaseTicks:
		return event.AttemptVoided{Reason: "its adapter stopped answering", Remedy: event.RemedyRetry, SpentUSD: w.spentUSD}
	}
	return nil
}

// judgeGrading never calls for a new attempt: a failed grading is repeated on the same delivery.
func (r *run) judgeGrading(p *plan) event.Payload {
	verdict, ended := r.work.verdict.(event.RunFinished)
	if !ended {
		if r.work.silence <= p.leaseTicks {
			return nil
		}
		verdict.GaveUp = "grading failed: its grader stopped answering"
	}
	if verdict.GaveUp != "" && r.gradings < maxGradings {
		return r.requestGrading(p)
	}
	return verdict
}

func (r *run) requestGrading(p *plan) event.Payload {
	return event.GradingRequested{Grading: fmt.Sprintf("%s-%d", p.source.Plan, r.gradings+1)}
}
