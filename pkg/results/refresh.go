package results

import (
	"cmp"
	"context"
	"slices"

	"github.com/fdegym/fdegym/pkg/eventlog"
)

// Refresh returns what Load would of a whole log, given an earlier set of it and the places that
// have changed since. It reads only those, and leaves the earlier set as it is.
func Refresh(ctx context.Context, log eventlog.Reader, earlier *Set, changed []eventlog.Place) (*Set, error) {
	experiments, runs := Selection{Grades: earlier.Grades}, Selection{Grades: earlier.Grades}
	for _, place := range changed {
		if place.Run == "" { // a new plan calls for runs that have no event yet
			experiments.Experiments = append(experiments.Experiments, place.Experiment)
		}
	}
	for _, place := range changed {
		if !slices.Contains(experiments.Experiments, place.Experiment) {
			runs.Runs = append(runs.Runs, place.Run)
		}
	}
	set := &Set{Runs: slices.Clone(earlier.Runs), Grades: earlier.Grades}
	for _, selection := range []Selection{experiments, runs} {
		if len(selection.Experiments)+len(selection.Runs) == 0 {
			continue
		}
		fresh, err := Load(ctx, log, selection)
		if err != nil {
			return nil, err
		}
		set.put(fresh.Runs)
	}
	set.shareAgents()
	return set, nil
}

// Find returns the run with an id, or nil.
func (s *Set) Find(id string) *Run {
	if i, found := s.place(id); found {
		return s.Runs[i]
	}
	return nil
}

func (s *Set) place(id string) (int, bool) {
	return slices.BinarySearchFunc(s.Runs, id, func(r *Run, id string) int { return cmp.Compare(r.ID, id) })
}

func (s *Set) put(runs []*Run) {
	var added []*Run
	for _, run := range runs {
		if i, found := s.place(run.ID); found {
			s.Runs[i] = run
		} else {
			added = append(added, run)
		}
	}
	if len(added) > 0 {
		s.Runs = append(s.Runs, added...)
		slices.SortFunc(s.Runs, func(a, b *Run) int { return cmp.Compare(a.ID, b.ID) })
	}
}

// shareAgents names the agents anew, since a name depends on what other runs there are. It copies
// a run before changing it.
func (s *Set) shareAgents() {
	all := newShared()
	named := map[*Agent]*Agent{}
	for _, run := range s.Runs {
		if named[run.Agent] == nil {
			named[run.Agent] = all.agent(run.Agent.Agent, run.Agent.Conditions)
		}
	}
	all.nameAgents()
	for i, run := range s.Runs {
		if agent := named[run.Agent]; agent.Name != run.Agent.Name {
			s.Runs[i] = new(*run)
			s.Runs[i].Agent = agent
		}
	}
}
