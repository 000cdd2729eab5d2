// Package analysis answers questions about a set of runs under a choice of weights: scores and
// ranks, comparisons, sweeps and the paper's tables. Every result is ready to be encoded as JSON,
// where a number that does not exist is null.
package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/stats"
	"github.com/fdegym/fdegym/pkg/userinput"
	"github.com/fdegym/fdegym/pkg/version"
)

// What a bootstrap may resample. Variants of one scenario are not independent.
const (
	Tasks     = "tasks"
	Scenarios = "scenarios"
)

// People is the agent that Options.PoolPeople makes: the human baseline.
const People = "people"

// The range of Options.Resamples.
const (
	MinResamples = 100
	MaxResamples = 20_000
)

// Options say which runs are studied, and how. Start from Defaults.
type Options struct {
	Weights score.Weights
	// Seed, Resamples and Unit, which is Tasks or Scenarios, define every interval.
	Seed      uint64
	Resamples int
	Unit      string
	// Where keeps the runs that meet every condition: dimension=values, dimension!=values, or
	// label.NAME alone. Values are joined by commas, and * stands for any text.
	Where []string
	// Agents keeps these agents, each by its exact name. Empty keeps all.
	Agents []string
	// Pool takes all configurations under one label as one agent.
	Pool bool
	// PoolPeople takes every person's first runs as those of one agent, People.
	PoolPeople bool
	// Common keeps, at each level, the tasks on which all of its agents have every run scored.
	Common bool
}

// Defaults give the benchmark's own figures.
func Defaults() Options {
	return Options{Weights: score.Default(), Seed: 1, Resamples: 2000, Unit: Tasks}
}

// Basis is what it takes to reproduce a result from the same log.
type Basis struct {
	Weights     score.Weights `json:"weights"`
	Grades      string        `json:"grades"`
	Seed        uint64        `json:"bootstrap_seed"`
	Resamples   int           `json:"bootstrap_resamples"`
	Unit        string        `json:"bootstrap_unit"`
	Version     string        `json:"version"`
	Experiments []string      `json:"experiments"`
	Where       []string      `json:"where"`
	Pool        bool          `json:"pool"`
	PoolPeople  bool          `json:"pool_people"`
	Common      bool          `json:"common"`
	// Warnings are what a reader must know before trusting the result.
	Warnings []string `json:"warnings"`
}

// Study is a set of runs, filtered and scored. It is safe for concurrent use.
type Study struct {
	Basis Basis

	runs []*results.Run
	// groups has one for each agent and level.
	groups    []*group
	bootstrap stats.Bootstrap
}

// New studies the runs. Its errors are all about the options.
func New(set *results.Set, options Options) (*Study, error) {
	if options.Unit != Tasks && options.Unit != Scenarios {
		return nil, userinput.Unknown("unit to resample", options.Unit, []string{Tasks, Scenarios})
	}
	if options.Resamples < MinResamples || options.Resamples > MaxResamples {
		return nil, fmt.Errorf("%d resamples are not between %d and %d", options.Resamples, MinResamples, MaxResamples)
	}
	s := &Study{Basis: Basis{
		Weights: options.Weights, Grades: set.Grades, Version: version.Product,
		Seed: options.Seed, Resamples: options.Resamples, Unit: options.Unit,
		Where: append([]string{}, options.Where...), Pool: options.Pool, PoolPeople: options.PoolPeople, Common: options.Common,
	}}
	s.bootstrap = stats.Bootstrap{Seed: options.Seed, Resamples: options.Resamples}.Remembering()
	var err error
	if s.runs, err = s.filter(set.Runs, options.Where); err != nil {
		return nil, err
	}
	if err := s.keepAgents(options.Agents); err != nil {
		return nil, err
	}
	s.groups = s.split(nil)
	if options.Common {
		if s.keepCommonTasks(); len(s.runs) == 0 {
			return nil, errors.New("no task was completed by all the agents of any level")
		}
	}
	s.Basis.Experiments = distinct(s.runs, func(r *results.Run) string { return r.Experiment })
	s.Basis.Warnings = s.warnings()
	return s, nil
}

// Unscored returns the planned runs that have no score.
func (s *Study) Unscored() []RunScore {
	var unscored []RunScore
	for _, run := range s.runs {
		if _, scored := scoreOf(run, &s.Basis.Weights); !scored {
			unscored = append(unscored, s.runScore(run))
		}
	}
	return unscored
}

// Planned is the number of runs in the study.
func (s *Study) Planned() int { return len(s.runs) }

// TaskNames lists the tasks of the planned runs.
func (s *Study) TaskNames() []string {
	return distinct(s.runs, func(r *results.Run) string { return r.Task.Name() })
}

// Private is true for the scenarios that any run had marked as private.
func (s *Study) Private() map[string]bool {
	private := map[string]bool{}
	for _, run := range s.runs {
		private[run.Task.Scenario] = private[run.Task.Scenario] || run.Task.Private
	}
	return private
}

func (s *Study) agentName(run *results.Run) string {
	if s.Basis.PoolPeople && run.Agent.Person && !run.Agent.Practice {
		return People
	}
	if s.Basis.Pool {
		return run.Agent.Label
	}
	return run.Agent.Name
}

func (s *Study) keepAgents(agents []string) error {
	if len(agents) == 0 {
		return nil
	}
	names := distinct(s.runs, s.agentName)
	for _, agent := range agents {
		if !slices.Contains(names, agent) {
			return userinput.Unknown("agent", agent, names)
		}
	}
	s.runs = slices.DeleteFunc(s.runs, func(r *results.Run) bool { return !slices.Contains(agents, s.agentName(r)) })
	return nil
}

func (s *Study) keepCommonTasks() {
	kept := map[[2]string]bool{}
	for _, groups := range byLevel(s.groups) {
		for _, name := range commonTasks(groups, func(t *task) bool { return t.scored == len(t.runs) }) {
			kept[[2]string{groups[0].Level, name}] = true
		}
	}
	s.runs = slices.DeleteFunc(s.runs, func(r *results.Run) bool { return !kept[[2]string{r.Level, r.Task.Name()}] })
	s.groups = s.split(nil)
}

// interval is that of the mean of one value for each task, or nil if there are none.
func (s *Study) interval(tasks []*task, values []score.Fixed) *stats.Interval {
	if len(tasks) == 0 {
		return nil
	}
	numbers := make([]float64, len(values))
	for i, value := range values {
		numbers[i] = float64(value)
	}
	return points(s.bootstrap.Interval(numbers, s.clusters(tasks)))
}

// units is how many things the bootstrap draws from.
func (s *Study) units(tasks []*task) int {
	return len(distinct(s.clusters(tasks), func(cluster int) int { return cluster }))
}

func (s *Study) clusters(tasks []*task) []int {
	clusters, numbers := make([]int, len(tasks)), map[string]int{}
	for i, t := range tasks {
		name := t.name
		if s.Basis.Unit == Scenarios {
			name = t.scenario
		}
		if _, seen := numbers[name]; !seen {
			numbers[name] = len(numbers)
		}
		clusters[i] = numbers[name]
	}
	return clusters
}

// distinct returns the sorted keys of the items, each once.
func distinct[T any, K cmp.Ordered](items []T, key func(T) K) []K {
	keys, seen := []K{}, map[K]bool{}
	for _, item := range items {
		if k := key(item); !seen[k] {
			keys, seen[k] = append(keys, k), true
		}
	}
	slices.Sort(keys)
	return keys
}
