package research

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

type overview struct {
	Experiments []*experiment            `json:"experiments" doc:"Newest first."`
	Values      map[string][]string      `json:"values" doc:"What runs have in each of some dimensions."`
	Presets     map[string]score.Weights `json:"presets"`
}

type experiment struct {
	Name    string    `json:"name"`
	Started time.Time `json:"started"`
	Planned int       `json:"planned"`
	Scored  int       `json:"scored"`
	Void    int       `json:"void"`
	USD     float64   `json:"usd" doc:"What is known of the spend of all attempts."`
}

func (s *server) overview(ctx context.Context, _ *struct{}) (*overview, error) {
	snapshot, err := s.runs.Get(ctx)
	if err != nil {
		return nil, err
	}
	result, err := s.answers.Get(ctx, snapshot.Revision+" overview", func() (any, error) { return s.survey(ctx, snapshot.Runs) })
	all, _ := result.(*overview)
	return all, err
}

func (s *server) survey(ctx context.Context, runs []*results.Run) (*overview, error) {
	started, err := s.experimentsOf(ctx, runs)
	if err != nil {
		return nil, err
	}
	all := &overview{Experiments: []*experiment{}, Values: map[string][]string{}, Presets: map[string]score.Weights{}}
	named := map[string]*experiment{}
	for _, e := range slices.Backward(started) {
		named[e.Name] = &experiment{Name: e.Name, Started: e.Started}
		all.Experiments = append(all.Experiments, named[e.Name])
	}
	seen := map[string]map[string]bool{"experiment": {}, "agent": {}, "level": {}, "scenario": {}, "sector": {}}
	for _, run := range runs {
		seen["experiment"][run.Experiment], seen["agent"][run.Agent.Name], seen["level"][run.Level] = true, true, true
		seen["scenario"][run.Task.Scenario], seen["sector"][run.Task.Sector] = true, true
		if e := named[run.Experiment]; e != nil {
			e.count(run)
		}
	}
	for dimension, values := range seen {
		delete(values, "")
		all.Values[dimension] = append([]string{}, slices.Sorted(maps.Keys(values))...)
	}
	for _, name := range score.Presets() {
		if all.Presets[name], err = score.Preset(name); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// experimentsOf adds to the submitted experiments those of runs imported without their plan.
func (s *server) experimentsOf(ctx context.Context, runs []*results.Run) ([]eventlog.Experiment, error) {
	submitted, err := s.log.Experiments(ctx)
	known := map[string]bool{}
	for _, e := range submitted {
		known[e.Name] = true
	}
	if err == nil && slices.ContainsFunc(runs, func(run *results.Run) bool { return !known[run.Experiment] }) {
		return eventlog.FindExperiments(ctx, s.log)
	}
	return submitted, err
}

func (e *experiment) count(run *results.Run) {
	e.Planned, e.USD = e.Planned+1, e.USD+run.Spend.USD+run.Spend.OverheadUSD
	switch run.Status {
	case results.Scored:
		e.Scored++
	case results.Void:
		e.Void++
	}
}
