// Package trace reads the log one run at a time, to check, search or export it.
package trace

import (
	"context"
	"encoding/json"
	"iter"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
)

// Trace is the events of one run as they are stored, or a single event about a plan.
type Trace struct {
	// Run is empty for an event about a plan.
	Run    string
	Events []event.Event
}

// All yields the events about plans, and then each run.
func All(ctx context.Context, log eventlog.Reader, filter eventlog.Filter) iter.Seq2[Trace, error] {
	return func(yield func(Trace, error) bool) {
		var held Trace
		for e, err := range log.Events(ctx, filter) {
			if err != nil {
				yield(Trace{}, err)
				return
			}
			if held.Events != nil && (e.Run != held.Run || e.Run == "") {
				if !yield(held, nil) {
					return
				}
				held = Trace{}
			}
			held.Run, held.Events = e.Run, append(held.Events, e)
		}
		if held.Events != nil {
			yield(held, nil)
		}
	}
}

// Name is the run's id, or the id of the event about a plan.
func (t Trace) Name() string {
	if t.Run == "" {
		return t.Events[0].ID()
	}
	return t.Run
}

// first decodes the first event of the payload's kind. It is false if there is none, or it cannot be read.
func (t Trace) first(payload event.Payload) (event.Event, bool) {
	i := slices.IndexFunc(t.Events, func(e event.Event) bool { return e.Kind == payload.Kind() })
	if i < 0 {
		return event.Event{}, false
	}
	return t.Events[i], json.Unmarshal(t.Events[i].Data, payload) == nil
}

// Spec says what the run is, or is false if the trace does not.
func (t Trace) Spec() (spec event.RunPlanned, found bool) {
	_, found = t.first(&spec)
	return spec, found
}

// Seal returns the attempt that counts and its seal, or 0.
func (t Trace) Seal() (attempt int, seal event.AttemptSealed) {
	if e, found := t.first(&seal); found {
		return e.Attempt, seal
	}
	return 0, event.AttemptSealed{}
}

// Counted returns the test of whether an event is within the seal, or part of the first grading
// that succeeded.
func (t Trace) Counted() func(event.Event) bool {
	attempt, seal := t.Seal()
	var grade event.Event
	for _, e := range t.Events {
		if e.Kind == event.KindGraded && e.Attempt == attempt && (grade.N == 0 || event.Chronological(e, grade) < 0) {
			grade = e
		}
	}
	return func(e event.Event) bool {
		return attempt > 0 && e.Attempt == attempt &&
			(e.N <= seal.Tallies[e.Producer].Count || e.Producer == grade.Producer && e.N <= grade.N)
	}
}

// Withheld reports whether the run's agent could learn from the trace what it must not know yet.
func (t Trace) Withheld() bool {
	spec, _ := t.Spec()
	attempt, _ := t.Seal()
	return (&results.Run{Agent: &results.Agent{Agent: spec.Agent}, Delivered: attempt > 0}).Withheld()
}

// Fold returns the run under its original grade, without its spend and tokens. It is nil if the
// trace does not say what the run is.
func (t Trace) Fold(ctx context.Context) (*results.Run, error) {
	return t.foldUnder(ctx, results.GradesOriginal)
}

func (t Trace) foldUnder(ctx context.Context, grades string) (*results.Run, error) {
	if t.Run == "" {
		return nil, nil
	}
	set, err := results.Load(ctx, asLog{events: t.Events}, results.Selection{Grades: grades})
	if err != nil || len(set.Runs) == 0 {
		return nil, err
	}
	return set.Runs[0], nil
}

// asLog offers the part of a log that results.Load uses.
type asLog struct {
	eventlog.Reader
	events []event.Event
}

func (l asLog) Events(_ context.Context, filter eventlog.Filter) iter.Seq2[event.Event, error] {
	return func(yield func(event.Event, error) bool) {
		for _, e := range l.events {
			if (len(filter.Kinds) == 0 || slices.Contains(filter.Kinds, e.Kind)) && !yield(e, nil) {
				return
			}
		}
	}
}

func (l asLog) Totals(context.Context, eventlog.Filter) iter.Seq2[eventlog.Total, error] {
	return func(yield func(eventlog.Total, error) bool) {
		for events := range byProducer(l.events) {
			last := events[len(events)-1]
			if !yield(eventlog.Total{Run: last.Run, Attempt: last.Attempt, Producer: last.Producer, Events: len(events), Last: last.N}, nil) {
				return
			}
		}
	}
}

// byProducer splits a run's events into those of each attempt and producer.
func byProducer(events []event.Event) iter.Seq[[]event.Event] {
	return func(yield func([]event.Event) bool) {
		for rest := events; len(rest) > 0; {
			end := slices.IndexFunc(rest, func(e event.Event) bool { return e.Attempt != rest[0].Attempt || e.Producer != rest[0].Producer })
			if end < 0 {
				end = len(rest)
			}
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}
