package workbench

import (
	"context"
	"slices"

	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/services/dashboard/internal/access"
)

// listing names no variant, since its name may say what is wrong at the customer's.
type listing struct {
	Scenario   string   `json:"scenario"`
	Title      string   `json:"title"`
	Customer   string   `json:"customer"`
	Sector     string   `json:"sector"`
	Difficulty string   `json:"difficulty"`
	Levels     []string `json:"levels"`
	Unseen     int      `json:"unseen" doc:"How many of its variants the caller has not met."`
	Status     string   `json:"status" enum:"new,attempted,resolved,open"`
	FirstRuns  int      `json:"first_runs" doc:"People's graded first runs."`
	Acceptance *float64 `json:"acceptance" doc:"The share of those that were resolved."`
	Runs       []ownRun `json:"runs" doc:"The caller's."`
}

type ownRun struct {
	Run      string   `json:"run"`
	Level    string   `json:"level"`
	Practice bool     `json:"practice"`
	Open     bool     `json:"open"`
	Score    *float64 `json:"score"`
	Resolved bool     `json:"resolved"`
}

func (w *Workbench) loadCases() ([]*scenario.Scenario, error) {
	var cases []*scenario.Scenario
	for _, id := range w.Catalog.IDs() {
		loaded, err := w.Catalog.Load(id)
		if err != nil {
			return nil, err
		}
		cases = append(cases, loaded)
	}
	return cases, nil
}

// peoplesRuns leaves out those that broke before their person saw anything.
func peoplesRuns(set *results.Set) []*results.Run {
	return slices.DeleteFunc(slices.Clone(set.Runs), func(run *results.Run) bool {
		return !run.Agent.Person || run.Status == results.Void && run.Sandbox == ""
	})
}

func unseenVariants(c *scenario.Scenario, name string, runs []*results.Run) []string {
	return slices.DeleteFunc(slices.Clone(c.Variants), func(variant string) bool {
		return slices.ContainsFunc(runs, func(run *results.Run) bool {
			return run.Task.Scenario == c.ID && run.Task.Variant == variant && owns(name, run)
		})
	})
}

func (w *Workbench) library(ctx context.Context, _ *struct{}) ([]listing, error) {
	cases, err := w.cases()
	if err != nil {
		return nil, err
	}
	snapshot, err := w.runs.Get(ctx)
	if err != nil {
		return nil, err
	}
	name, runs, listings := access.CallerOf(ctx).Name, peoplesRuns(snapshot.Set), []listing{}
	for _, c := range cases {
		about := c.Engagement
		l := listing{
			Scenario: c.ID, Title: about.Title, Customer: about.Customer, Sector: about.Sector, Difficulty: about.Difficulty,
			Levels: c.Levels, Unseen: len(unseenVariants(c, name, runs)), Runs: []ownRun{},
		}
		accepted := 0
		for _, run := range runs {
			if run.Task.Scenario != c.ID {
				continue
			}
			result := analysis.ScoreOf(run, score.Default())
			if owns(name, run) {
				l.Runs = append(l.Runs, ownRun{run.ID, run.Level, run.Agent.Practice, w.takesSteps(ctx, run), result.Score, result.Resolved})
			}
			if result.Score != nil && !run.Agent.Practice {
				if l.FirstRuns++; result.Resolved {
					accepted++
				}
				l.Acceptance = new(float64(accepted) / float64(l.FirstRuns))
			}
		}
		l.Status = statusOf(l.Runs)
		listings = append(listings, l)
	}
	return listings, nil
}

func statusOf(runs []ownRun) string {
	switch {
	case slices.ContainsFunc(runs, func(r ownRun) bool { return r.Open }):
		return "open"
	case slices.ContainsFunc(runs, func(r ownRun) bool { return r.Resolved }):
		return "resolved"
	case len(runs) > 0:
		return "attempted"
	}
	return "new"
}
