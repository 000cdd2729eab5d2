package analysis

import (
	"slices"

	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/stats"
)

// Ensemble takes, for each task that a level's ranked agents have in common, the best of them. It
// is picked with hindsight, so it is a ceiling and no agent's score.
type Ensemble struct {
	Level  string          `json:"level"`
	Agents int             `json:"agents"`
	Tasks  int             `json:"tasks"`
	Score  float64         `json:"score"`
	CI95   *stats.Interval `json:"ci95"`
	// Units is how many tasks or scenarios were resampled. With one, an interval has no width and no meaning.
	Units int `json:"units"`
	// Resolved counts the tasks that any of the agents resolved.
	Resolved int `json:"resolved"`
	// Best is the best single agent on the same tasks, and Gain is the ensemble's lead over it.
	Best      string  `json:"best"`
	BestScore float64 `json:"best_score"`
	Gain      *Gap    `json:"gain"`
	Picks     []Pick  `json:"picks"`
}

// Pick is the best agent on a task. Of agents that tie, it is the one that ranks highest.
type Pick struct {
	Task  string  `json:"task"`
	Agent string  `json:"agent"`
	Score float64 `json:"score"`
}

// Ensembles has one for each level with two or more ranked agents.
func (s *Study) Ensembles() []Ensemble {
	all := []Ensemble{}
	for _, field := range byLevel(s.groups) {
		ranked := standings(where(field, (*group).Ranked))
		if common := commonTasks(ranked, hasScore); len(ranked) > 1 && len(common) > 0 {
			all = append(all, s.ensemble(ranked, common))
		}
	}
	return all
}

func (s *Study) ensemble(ranked []*group, common []string) Ensemble {
	tasks := ranked[0].pick(common)
	e := Ensemble{Level: ranked[0].Level, Agents: len(ranked), Tasks: len(tasks), Units: s.units(tasks), Picks: make([]Pick, len(tasks))}
	best, resolved := make([]score.Fixed, len(tasks)), make([]bool, len(tasks))
	var single []score.Fixed
	for rank, g := range ranked {
		own := g.pick(common)
		values := means(own)
		if rank == 0 || meanOf(values).sum > meanOf(single).sum {
			e.Best, single = g.Agent, values
		}
		for i, t := range own {
			if rank == 0 || values[i] > best[i] {
				best[i], e.Picks[i] = values[i], Pick{Task: t.name, Agent: g.Agent, Score: values[i].Float()}
			}
			resolved[i] = resolved[i] || t.resolved(&s.Basis.Weights)
		}
	}
	e.Score, e.CI95 = meanOf(best).fixed().Float(), s.interval(tasks, best)
	e.BestScore, e.Gain = meanOf(single).fixed().Float(), s.gap(tasks, best, single)
	e.Resolved = len(slices.DeleteFunc(resolved, func(yes bool) bool { return !yes }))
	return e
}
