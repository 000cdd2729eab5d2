package eventlog

import (
	"context"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
)

// AllExperiments adds to a log's Experiments those whose runs were imported without their plan.
// The oldest comes first. It reads an event of every run, so it is the slower of the two.
func AllExperiments(ctx context.Context, log Reader) ([]Experiment, error) {
	all, err := log.Experiments(ctx)
	if err != nil {
		return nil, err
	}
	known := map[string]bool{}
	for _, experiment := range all {
		known[experiment.Name] = true
	}
	for e, err := range log.Events(ctx, Filter{Kinds: []event.Kind{event.KindRunPlanned}}) {
		if err != nil {
			return nil, err
		}
		if !known[e.Experiment] {
			known[e.Experiment], all = true, append(all, Experiment{Name: e.Experiment, Started: e.At})
		}
	}
	slices.SortStableFunc(all, func(a, b Experiment) int { return a.Started.Compare(b.Started) })
	return all, nil
}
