package eventlog

import (
	"context"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
)

// FindExperiments returns those of the named experiments that the log holds, or all if none is
// named, the oldest first. Unlike Reader.Experiments, it finds runs imported without their plan.
func FindExperiments(ctx context.Context, log Reader, names ...string) ([]Experiment, error) {
	found, err := log.Experiments(ctx)
	if err != nil {
		return nil, err
	}
	found = slices.DeleteFunc(found, func(e Experiment) bool { return len(names) > 0 && !slices.Contains(names, e.Name) })
	known := map[string]bool{}
	for _, experiment := range found {
		known[experiment.Name] = true
	}
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return known[name] })
	if len(names) > 0 && len(missing) == 0 {
		return found, nil
	}
	for e, err := range log.Events(ctx, Filter{Experiments: missing, Kinds: []event.Kind{event.KindRunPlanned}}) {
		if err != nil {
			return nil, err
		}
		if !known[e.Experiment] {
			known[e.Experiment], found = true, append(found, Experiment{Name: e.Experiment, Started: e.At})
		}
	}
	slices.SortStableFunc(found, func(a, b Experiment) int { return a.Started.Compare(b.Started) })
	return found, nil
}
