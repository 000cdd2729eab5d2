package trace

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
)

// Export is the part of a log that is to leave it. Reading it notes what was left out or is damaged.
type Export struct {
	Log eventlog.Log
	// Experiments and Runs select; empty means all.
	Experiments, Runs []string
	// WithPrivate includes the scenarios that are marked private.
	WithPrivate bool

	// Exported, Private and Withheld count runs.
	Exported, Private, Withheld int
	Problems                    []Problem
	// SharedData are the data folders that public scenarios need, but that were left out because a
	// private one has them too.
	SharedData []string

	grades string
	// byHash holds the runs when scenario hashes choose their grades.
	byHash *results.Set
	// damage has a problem with the events of each trace, by the trace's name.
	damage map[string]Problem
	// made holds the blobs of plans that were rewritten, and nil for those of private scenarios.
	made map[string][]byte
}

func (x *Export) hides(t Trace) (private, withheld bool) {
	spec, _ := t.Spec()
	return spec.Task.Private && !x.WithPrivate, t.Withheld()
}

// RunIDs lists the runs that Traces will yield, without reading them.
func (x *Export) RunIDs(ctx context.Context) iter.Seq2[string, error] {
	filter := eventlog.Filter{Experiments: x.Experiments, Runs: x.Runs, Kinds: []event.Kind{event.KindRunPlanned, event.KindAttemptSealed}}
	return func(yield func(string, error) bool) {
		for t, err := range All(ctx, x.Log, filter) {
			if private, withheld := x.hides(t); !private && !withheld && !yield(t.Run, err) {
				return
			}
		}
	}
}

// Traces yields the selection. With Runs, it leaves out the events about plans.
func (x *Export) Traces(ctx context.Context) iter.Seq2[Trace, error] {
	filter := eventlog.Filter{Experiments: x.Experiments, Runs: x.Runs}
	return func(yield func(Trace, error) bool) {
		// Once out of the log, an altered event can no longer be told by its checksum.
		altered, err := Altered(ctx, x.Log, filter)
		if err != nil {
			yield(Trace{}, err)
			return
		}
		x.Problems, x.damage = nil, map[string]Problem{}
		x.noteDamage(altered)
		for t, err := range All(ctx, x.Log, filter) {
			switch private, withheld := x.hides(t); {
			case err != nil:
			case private:
				x.Private++
				continue
			case withheld:
				x.Withheld++
				continue
			case t.Run != "":
				x.Exported++
				x.noteDamage(t.CheckSeal())
			case t.Events[0].Kind == event.KindPlanSubmitted && !x.WithPrivate:
				t.Events[0], err = x.publicPlan(ctx, t.Events[0])
			}
			if !yield(t, err) || err != nil {
				return
			}
		}
	}
}

func (x *Export) noteDamage(problems []Problem) {
	x.Problems = append(x.Problems, problems...)
	for _, problem := range problems {
		x.damage[cmp.Or(problem.Run, problem.Subject)] = problem
	}
}

// Damage returns a problem with the events of a trace that Traces has yielded, if it has any.
func (x *Export) Damage(t Trace) (Problem, bool) {
	problem, damaged := x.damage[t.Name()]
	return problem, damaged
}

// publicPlan takes the private scenarios out of a plan.
func (x *Export) publicPlan(ctx context.Context, e event.Event) (event.Event, error) {
	whole, err := event.Inflate(ctx, e, x.Log)
	if err != nil {
		return e, err
	}
	plan, ok := decodeIf(whole, event.KindPlanSubmitted).(*event.PlanSubmitted)
	if !ok {
		return e, nil
	}
	if x.made == nil {
		x.made = map[string][]byte{}
	}
	private := func(task event.Task) bool {
		if task.Private && task.DataHash != "" {
			x.made[task.DataHash] = nil // public cases may share the folder
		}
		return task.Private
	}
	before := len(plan.Tasks) + len(plan.Continues)
	plan.Tasks = slices.DeleteFunc(plan.Tasks, func(t event.PlannedTask) bool { return private(t.Task) })
	plan.Continues = slices.DeleteFunc(plan.Continues, func(u event.Unfinished) bool { return private(u.Spec.Task) })
	if len(plan.Tasks)+len(plan.Continues) == before {
		return e, nil
	}
	// Run ids follow from the list of tasks. With no repeats, the shorter list yields no wrong ones.
	plan.Repeats = 0
	public, err := event.New(e.Source, e.N, e.At, plan)
	if err != nil {
		return e, err
	}
	public, blobs, err := event.Spill(public)
	for _, blob := range blobs {
		x.made[event.Hash(blob)] = blob
	}
	return public, err
}

// Blob reads one of an event's blobs. It is false for one that is private, lost or altered.
func (x *Export) Blob(ctx context.Context, e event.Event, hash string) ([]byte, bool, error) {
	if content, made := x.made[hash]; made {
		if content == nil {
			x.SharedData = append(x.SharedData, hash)
		}
		return content, content != nil, nil
	}
	content, problem, err := Blob(ctx, x.Log, e, hash)
	if problem != nil {
		x.Problems = append(x.Problems, *problem)
	}
	return content, problem == nil, err
}

// Inflate returns the event with its spilled fields, or as it is if one of them is lost.
func (x *Export) Inflate(ctx context.Context, e event.Event) (event.Event, error) {
	fields := heldBlobs{}
	for _, hash := range e.Spilled {
		content, found, err := x.Blob(ctx, e, hash)
		if err != nil || !found {
			return e, err
		}
		fields[hash] = content
	}
	return event.Inflate(ctx, e, fields)
}

type heldBlobs map[string][]byte

func (h heldBlobs) Blob(_ context.Context, hash string) ([]byte, error) { return h[hash], nil }
