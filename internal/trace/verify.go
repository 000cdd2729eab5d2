package trace

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// The kinds of problem.
const (
	MissingEvent = "missing event"
	AlteredEvent = "altered event"
	BrokenSeal   = "broken seal"
	MissingBlob  = "missing blob"
	AlteredBlob  = "altered blob"
	MissingRun   = "missing run"
)

// Problem is one thing that is wrong with a log.
type Problem struct {
	Kind string
	// Run is empty for a problem with a plan.
	Run string
	// Subject is the id of the event or run, or the blob's hash.
	Subject string
	Detail  string
}

func (p Problem) String() string { return fmt.Sprintf("%s %s: %s", p.Kind, p.Subject, p.Detail) }

// Audit is what Verify looked at and found.
type Audit struct {
	Runs, Seals, Events, Blobs int
	Problems                   []Problem
}

// Verify checks every event against its checksum, every seal against its events, every blob
// against its hash, and that finished plans have all their runs.
func Verify(ctx context.Context, log eventlog.Log, experiments []string) (Audit, error) {
	filter := eventlog.Filter{Experiments: experiments}
	problems, err := Altered(ctx, log, filter)
	if err != nil {
		return Audit{}, err
	}
	audit, blobs, roll := Audit{Problems: problems}, map[string]bool{}, newRoll()
	for t, err := range All(ctx, log, filter) {
		if err != nil {
			return audit, err
		}
		if t.Run != "" {
			audit.Runs++
		}
		if attempt, _ := t.Seal(); attempt > 0 {
			audit.Seals++
		}
		audit.Events, audit.Problems = audit.Events+len(t.Events), append(audit.Problems, t.Check()...)
		roll.add(ctx, log, t)
		for _, e := range t.Events {
			for _, hash := range e.Blobs {
				if blobs[hash] {
					continue
				}
				blobs[hash] = true
				if _, problem, err := Blob(ctx, log, e, hash); err != nil {
					return audit, err
				} else if problem != nil {
					audit.Problems = append(audit.Problems, *problem)
				}
			}
		}
	}
	audit.Blobs, audit.Problems = len(blobs), append(audit.Problems, roll.absent()...)
	return audit, nil
}

// Altered names the events that fail their checksums.
func Altered(ctx context.Context, log eventlog.Log, filter eventlog.Filter) ([]Problem, error) {
	altered, err := log.Altered(ctx, filter)
	slices.SortFunc(altered, event.Chronological)
	var problems []Problem
	for _, e := range altered {
		problems = append(problems, Problem{AlteredEvent, e.Run, e.ID(), fmt.Sprintf("this %s is not as it was stored", e.Kind)})
	}
	return problems, err
}

// Blob reads one of an event's blobs, or says what is wrong with it.
func Blob(ctx context.Context, log event.BlobReader, e event.Event, hash string) ([]byte, *Problem, error) {
	content, err := log.Blob(ctx, hash)
	detail := fmt.Sprintf("%s %s needs it", e.Kind, e.ID())
	switch {
	case errors.Is(err, eventlog.ErrNoBlob):
		return nil, &Problem{MissingBlob, e.Run, hash, detail}, nil
	case errors.Is(err, eventlog.ErrDamaged):
		return nil, &Problem{AlteredBlob, e.Run, hash, detail}, nil
	}
	return content, nil, err
}

// Check finds what a run's own events show to be missing or altered.
func (t Trace) Check() []Problem {
	if t.Run == "" {
		return nil
	}
	problems := t.CheckSeal()
	attempt, seal := t.Seal()
	for events := range byProducer(t.Events) {
		source := events[0].Source
		if _, sealed := seal.Tallies[source.Producer]; sealed && source.Attempt == attempt {
			continue
		}
		// A worker that was cut off may leave gaps in an attempt that does not count.
		if source.Attempt == 0 || source.Service() != event.Adapter && source.Service() != event.Stakeholder {
			problems = append(problems, gaps(source, events, events[len(events)-1].N, "a later one is there")...)
		}
	}
	if _, planned := t.Spec(); !planned {
		problems = append(problems, Problem{MissingEvent, t.Run, t.Run + "/0", "no run_planned says what the run is"})
	}
	return append(problems, t.checkGraded()...)
}

// CheckSeal finds the sealed events that are missing or altered. A run with no seal yet has none.
func (t Trace) CheckSeal() []Problem {
	var problems []Problem
	attempt, seal := t.Seal()
	unseen := maps.Clone(seal.Tallies)
	for events := range byProducer(t.Events) {
		source := events[0].Source
		if tally, sealed := unseen[source.Producer]; sealed && source.Attempt == attempt {
			delete(unseen, source.Producer)
			problems = append(problems, checkTally(source, events, tally)...)
		}
	}
	for _, producer := range slices.Sorted(maps.Keys(unseen)) {
		source := event.Source{Run: t.Run, Attempt: attempt, Producer: producer}
		problems = append(problems, checkTally(source, nil, unseen[producer])...)
	}
	return problems
}

func checkTally(source event.Source, events []event.Event, sealed event.Tally) []Problem {
	if missing := gaps(source, events, sealed.Count, "the seal counts it"); missing != nil {
		return missing
	}
	var tally event.Tally
	for _, e := range events {
		if e.N <= sealed.Count {
			tally = tally.With(e)
		}
	}
	if tally == sealed {
		return nil
	}
	return []Problem{{BrokenSeal, source.Run, span(source, 1, sealed.Count), "these events do not give the sealed digest"}}
}

// gaps names the numbers up to last that the events lack.
func gaps(source event.Source, events []event.Event, last int, why string) []Problem {
	var problems []Problem
	next := 1
	reach := func(n int) {
		if n > next && next <= last {
			problems = append(problems, Problem{MissingEvent, source.Run, span(source, next, min(n-1, last)), why})
		}
		next = n + 1
	}
	for _, e := range events {
		reach(e.N)
	}
	reach(last + 1)
	return problems
}

func span(source event.Source, first, last int) string {
	id := event.Event{Source: source, N: first}.ID()
	if last > first {
		return fmt.Sprintf("%s to %d", id, last)
	}
	return id
}

// checkGraded finds a lost grade, which is its producer's last event and so leaves no gap.
func (t Trace) checkGraded() []Problem {
	var finished event.Event
	for _, e := range t.Events {
		if e.Kind == event.KindGraded {
			return nil
		}
		if payload, _ := decodeIf(e, event.KindRunFinished).(*event.RunFinished); payload != nil && payload.GaveUp == "" {
			finished = e
		}
	}
	if finished.Run == "" {
		return nil
	}
	subject := fmt.Sprintf("%s/%d/%s", t.Run, finished.Attempt, event.Grader)
	return []Problem{{MissingEvent, t.Run, subject, "the run finished with a grade, but no graded is there"}}
}

func decodeIf(e event.Event, kind event.Kind) event.Payload {
	if e.Kind != kind {
		return nil
	}
	payload, _ := e.Decode() // what cannot be read says nothing
	return payload
}

// roll finds the runs of which nothing at all is left.
type roll struct {
	plans map[string]*event.PlanSubmitted
	done  []string
	seen  map[string]bool
}

func newRoll() *roll {
	return &roll{plans: map[string]*event.PlanSubmitted{}, seen: map[string]bool{}}
}

func (r *roll) add(ctx context.Context, blobs event.BlobReader, t Trace) {
	if t.Run != "" {
		r.seen[t.Run] = true
		return
	}
	e, _ := event.Inflate(ctx, t.Events[0], blobs) // a lost blob is reported as such
	if plan, ok := decodeIf(e, event.KindPlanSubmitted).(*event.PlanSubmitted); ok {
		r.plans[e.Plan] = plan
	}
	if end, ok := decodeIf(e, event.KindPlanFinished).(*event.PlanFinished); ok && end.Outcome == event.PlanDone {
		r.done = append(r.done, e.Plan)
	}
}

func (r *roll) absent() []Problem {
	var problems []Problem
	for _, id := range r.done {
		if r.plans[id] == nil {
			problems = append(problems, Problem{MissingEvent, "", id + "/0", "the plan finished, but no plan_submitted is there"})
			continue
		}
		for run := range r.plans[id].Runs(id) {
			if !r.seen[run] {
				problems = append(problems, Problem{MissingRun, run, run, "plan " + id + " finished it"})
			}
		}
	}
	return problems
}
