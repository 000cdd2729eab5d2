package analysis

import (
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/stats"
)

// Effort sets what an agent used, in its counted attempts, against its score.
type Effort struct {
	Subject
	Score  *float64 `json:"score"`
	USD    Measure  `json:"usd"`
	Turns  Measure  `json:"turns"`
	Tokens Measure  `json:"tokens"`
	// Reasoning is in tokens per turn.
	Reasoning Measure `json:"reasoning"`
	Seconds   Measure `json:"seconds"`
}

// Measure covers the runs for which it is known.
type Measure struct {
	// Mean is per run.
	Mean *float64 `json:"mean"`
	// Correlation is Spearman's, between the measure and the score of the agent's runs.
	Correlation *float64 `json:"correlation"`
}

// Efforts has one for each agent and level.
func (s *Study) Efforts() []Effort {
	return perGroup(s, func(g *group) Effort {
		return Effort{
			Subject: g.Subject, Score: meanOf(means(g.scoredTasks())).value(),
			USD:     g.measure(dollars),
			Turns:   g.measure(func(r *results.Run) (float64, bool) { return known(r.Record.Turns) }),
			Seconds: g.measure(func(r *results.Run) (float64, bool) { return r.Seconds, true }),
			Tokens: g.measure(func(r *results.Run) (float64, bool) {
				return float64(r.Tokens.Prompt + r.Tokens.Completion), r.Tokens.Prompt > 0
			}),
			Reasoning: g.measure(func(r *results.Run) (float64, bool) {
				turns, _ := known(r.Record.Turns)
				return float64(r.Tokens.Reasoning) / turns, turns > 0 && r.Tokens.Prompt > 0
			}),
		}
	})
}

// Spend is the part of an Effort that is quick to work out.
type Spend struct {
	Subject
	Score *float64 `json:"score"`
	// USD is the mean per run, of the runs for which it is known.
	USD *float64 `json:"usd"`
}

// Spends has one for each agent and level.
func (s *Study) Spends() []Spend {
	return perGroup(s, func(g *group) Spend {
		return Spend{g.Subject, meanOf(means(g.scoredTasks())).value(), g.meanOverTasks(dollars)}
	})
}

func dollars(r *results.Run) (float64, bool) { return known(r.Record.USD) }

func known[T int | float64](value *T) (float64, bool) {
	if value == nil {
		return 0, false
	}
	return float64(*value), true
}

func (g *group) measure(of func(*results.Run) (float64, bool)) Measure {
	var amounts, scores []float64
	for _, t := range g.tasks {
		t.eachScored(func(run *results.Run, result score.Score) {
			if amount, known := of(run); known {
				amounts, scores = append(amounts, amount), append(scores, float64(result.InMeans()))
			}
		})
	}
	m := Measure{Mean: g.meanOverTasks(of)}
	if rho, exists := stats.Spearman(amounts, scores); exists {
		m.Correlation = new(tidy(rho))
	}
	return m
}
