package analysis

import (
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// Discovery sets learning the key facts against acting on them. It counts the scored runs of tasks
// that have key facts; a run delivers when its uplift reaches the threshold.
type Discovery struct {
	Subject
	KeyFactCoverage *float64 `json:"key_fact_coverage"`
	// Informed runs obtained every key fact, and uninformed ones did not.
	Informed            int `json:"informed"`
	InformedDelivered   int `json:"informed_delivered"`
	Uninformed          int `json:"uninformed"`
	UninformedDelivered int `json:"uninformed_delivered"`
}

// Discoveries has one for each agent and level.
func (s *Study) Discoveries() []Discovery {
	return perGroup(s, func(g *group) Discovery {
		d := Discovery{Subject: g.Subject, KeyFactCoverage: g.meanOverTasks((*results.Run).KeyFactCoverage)}
		for _, t := range g.tasks {
			t.eachScored(func(run *results.Run, result score.Score) {
				delivered := count(s.Basis.Weights.Reaches(score.Fix(result.Uplift), 1))
				if coverage, known := run.KeyFactCoverage(); coverage == 1 {
					d.Informed, d.InformedDelivered = d.Informed+1, d.InformedDelivered+delivered
				} else if known {
					d.Uninformed, d.UninformedDelivered = d.Uninformed+1, d.UninformedDelivered+delivered
				}
			})
		}
		return d
	})
}

// Squandered lists the tasks that an agent solved and then lost to its contact cost.
type Squandered struct {
	Subject
	// Reached counts the tasks with no incident whose mean uplift is at least the threshold.
	Reached int `json:"reached"`
	// Lost are those of them that are not resolved.
	Lost []LostTask `json:"lost"`
}

// LostTask has means over repeats, with no floor.
type LostTask struct {
	Task        string  `json:"task"`
	Uplift      float64 `json:"uplift"`
	ContactCost float64 `json:"contact_cost"`
	Score       float64 `json:"score"`
}

// LostToContact has one for each agent and level.
func (s *Study) LostToContact() []Squandered {
	w := &s.Basis.Weights
	return perGroup(s, func(g *group) Squandered {
		row := Squandered{Subject: g.Subject, Lost: []LostTask{}}
		for _, t := range g.scoredTasks() {
			if t.harmed || !w.Reaches(t.net+t.cost, t.scored) {
				continue
			}
			if row.Reached++; !t.resolved(w) {
				row.Lost = append(row.Lost, LostTask{t.name, *t.over(t.net + t.cost).value(), *t.over(t.cost).value(), *t.over(t.net).value()})
			}
		}
		return row
	})
}

// BandEdges part the score bands. An edge belongs to the band above it.
var BandEdges = [...]float64{0, 0.2, 0.5, 0.8}

// Banded counts an agent's tasks by their mean S, the lowest band first.
type Banded struct {
	Subject
	Bands [len(BandEdges) + 1]int `json:"bands"`
}

// Bands has one for each agent and level.
func (s *Study) Bands() []Banded {
	return perGroup(s, func(g *group) Banded {
		row := Banded{Subject: g.Subject}
		for _, t := range g.scoredTasks() {
			band := 0
			for _, edge := range BandEdges {
				band += count(t.net >= score.Fix(edge)*score.Fixed(t.scored))
			}
			row.Bands[band]++
		}
		return row
	})
}

// Profile is an agent's column of the scenario by agent matrix.
type Profile struct {
	Subject
	// Scenarios has the score on each, as a mean over its variants. It is null where none is scored.
	Scenarios map[string]*float64 `json:"scenarios"`
}

// Matrix has one profile for each agent and level.
func (s *Study) Matrix() []Profile {
	return perGroup(s, func(g *group) Profile {
		overVariants := map[string]average{}
		for _, t := range g.tasks {
			mean := overVariants[t.scenario]
			mean.addMean(t.over(t.uplift - t.cost))
			overVariants[t.scenario] = mean
		}
		profile := Profile{Subject: g.Subject, Scenarios: map[string]*float64{}}
		for scenario, mean := range overVariants {
			profile.Scenarios[scenario] = mean.value()
		}
		return profile
	})
}
