package results

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// Selection says which runs to load. An empty field selects all.
type Selection struct {
	Experiments []string
	Runs        []string
	// Grades is original (the default), latest, or the starts of scenario hashes joined by commas.
	Grades string
}

// Set is the runs of a selection.
type Set struct {
	// Runs are in the order of their ids.
	Runs []*Run
	// Grades is the choice that was applied.
	Grades string
}

// Load reads the totals and the small events of the selected runs, and never a blob. The order in
// which events were appended, and how often, changes nothing.
func Load(ctx context.Context, log eventlog.Reader, selection Selection) (*Set, error) {
	l := &loader{log: log, shared: newShared()}
	filter := eventlog.Filter{Experiments: selection.Experiments, Runs: selection.Runs}
	if err := l.read(ctx, filter); err != nil {
		return nil, err
	}
	l.addUnrecorded()
	set := &Set{Runs: l.runs, Grades: cmp.Or(strings.ToLower(selection.Grades), GradesOriginal)}
	l.shared.nameAgents()
	if err := chooseGrades(set.Runs, set.Grades); err != nil {
		return nil, err
	}
	return set, nil
}

var foldedKinds = []event.Kind{
	event.KindPlanSubmitted, event.KindRunPlanned, event.KindRunFinished, event.KindAnnotation,
	event.KindAttemptSealed, event.KindAttemptVoided, event.KindBriefed, event.KindDelivered,
	event.KindIncident, event.KindMessage, event.KindWait, event.KindTrial, event.KindInboxRead,
	event.KindGraded, event.KindGradingFailed,
}

type loader struct {
	log    eventlog.Reader
	shared *shared
	runs   []*Run
	plans  []event.Event
}

// read walks totals and events side by side, so that it holds one run's events at a time.
func (l *loader) read(ctx context.Context, filter eventlog.Filter) error {
	nextTotal, stop := iter.Pull2(l.log.Totals(ctx, filter))
	defer stop()
	// Totals must be the older view of a growing log: what they count, the events then include.
	total, totalErr, more := nextTotal()

	var events []event.Event
	var totals []eventlog.Total
	flush := func() error {
		if len(events) == 0 {
			return totalErr
		}
		for totals = totals[:0]; more && totalErr == nil && total.Run <= events[0].Run; total, totalErr, more = nextTotal() {
			if total.Run == events[0].Run {
				totals = append(totals, total)
			}
		}
		if totalErr != nil {
			return totalErr
		}
		err := l.add(ctx, events, totals)
		events = events[:0]
		return err
	}

	filter.Kinds = foldedKinds
	for e, err := range l.log.Events(ctx, filter) {
		if err == nil && len(events) > 0 && events[0].Run != e.Run {
			err = flush()
		}
		switch {
		case err != nil:
			return err
		case e.Run != "":
			events = append(events, e)
		case e.Kind == event.KindPlanSubmitted && len(filter.Runs) == 0:
			l.plans = append(l.plans, e)
		}
	}
	return flush()
}

func (l *loader) add(ctx context.Context, events []event.Event, totals []eventlog.Total) error {
	f := fold{shared: l.shared, events: events, totals: totals}
	if !f.identify() {
		return nil
	}
	missing, err := l.missing(ctx, &f)
	if err != nil {
		return err
	}
	l.runs = append(l.runs, f.finish(missing))
	return nil
}

// missing is how many of the events that the seal counts are not in the log.
func (l *loader) missing(ctx context.Context, f *fold) (int, error) {
	missing := 0
	for producer, tally := range f.seal {
		var total eventlog.Total
		if i := slices.IndexFunc(f.totals, func(t eventlog.Total) bool {
			return t.Attempt == f.run.Counted && t.Producer == producer
		}); i >= 0 {
			total = f.totals[i]
		}
		present := min(total.Events, tally.Count)
		// With both a gap and events past the seal, only the events can tell where the gap is.
		if total.Last > tally.Count && total.Last > total.Events {
			present = total.Events
			for e, err := range l.log.Events(ctx, eventlog.Filter{Runs: []string{f.run.ID}}) {
				if err != nil {
					return 0, err
				}
				if e.Attempt == f.run.Counted && e.Producer == producer && e.N > tally.Count {
					present--
				}
			}
		}
		missing += tally.Count - present
	}
	return missing, nil
}

// addUnrecorded adds the runs that a plan calls for and the log knows nothing of, so that a
// dispatcher's early death cannot make an experiment look complete.
func (l *loader) addUnrecorded() {
	recorded := l.runs
	for _, submitted := range l.plans {
		var plan event.PlanSubmitted
		if decode(submitted, &plan) != nil {
			continue
		}
		for id, spec := range plan.Runs(submitted.Plan) {
			if _, held := slices.BinarySearchFunc(recorded, id, func(r *Run, id string) int { return cmp.Compare(r.ID, id) }); !held {
				l.runs = append(l.runs, &Run{
					ID: id, Experiment: submitted.Experiment, Agent: l.shared.agent(spec.Agent, spec.Conditions),
					Task: new(spec.Task), Level: spec.Level, Repeat: spec.Repeat, WorldSeed: spec.WorldSeed,
					Status: Pending, Reason: "planned, but not in the log",
				})
			}
		}
	}
	slices.SortFunc(l.runs, func(a, b *Run) int { return cmp.Compare(a.ID, b.ID) })
}
