package analysis

import (
	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/stats"
)

// Rung is an agent at one level, on the tasks that it has a score for at all of its levels.
type Rung struct {
	Subject
	Tasks int             `json:"tasks"`
	Score float64         `json:"score"`
	CI95  *stats.Interval `json:"ci95"`
	// Units is how many tasks or scenarios were resampled. With one, an interval has no width and no meaning.
	Units int `json:"units"`
	// Drop is the score at the level before less this one's. TotalDrop is from the first level.
	Drop      *Gap `json:"drop"`
	TotalDrop *Gap `json:"total_drop"`
}

// Ladder shows what each vaguer brief costs the agents that ran at several levels.
func (s *Study) Ladder() []Rung {
	rungs := []Rung{}
	for _, agent := range distinct(s.groups, func(g *group) string { return g.Agent }) {
		levels := where(s.groups, func(g *group) bool { return g.Agent == agent && g.Scored > 0 })
		common := commonTasks(levels, hasScore)
		if len(levels) < 2 || len(common) == 0 {
			continue
		}
		var first, before []score.Fixed
		for _, g := range levels {
			tasks := g.pick(common)
			here := means(tasks)
			rung := Rung{Subject: g.Subject, Tasks: len(tasks), Units: s.units(tasks), Score: meanOf(here).fixed().Float(), CI95: s.interval(tasks, here)}
			if first == nil {
				first = here
			} else {
				rung.Drop, rung.TotalDrop = s.gap(tasks, before, here), s.gap(tasks, first, here)
			}
			rungs, before = append(rungs, rung), here
		}
	}
	return rungs
}
