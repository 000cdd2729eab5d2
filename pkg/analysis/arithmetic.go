package analysis

import (
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// Arithmetic is every step from one run's KPI to its score.
type Arithmetic struct {
	KPIName   string  `json:"kpi_name"`
	KPI       float64 `json:"kpi"`
	Baseline  float64 `json:"baseline"`
	Reference float64 `json:"reference"`
	// Measured is u, and Uplift what is left of it after the rule for incidents.
	Measured    float64 `json:"measured"`
	Harmed      bool    `json:"harmed"`
	Uplift      float64 `json:"uplift"`
	ContactCost float64 `json:"contact_cost"`
	Score       float64 `json:"score"`
	// InMeans is the score with its uplift floored.
	InMeans   float64 `json:"in_means"`
	Threshold float64 `json:"threshold"`
	Resolved  bool    `json:"resolved"`
	Losses    *Losses `json:"losses"`
}

// ArithmeticOf is nil for a run with no score.
func ArithmeticOf(run *results.Run, weights score.Weights) *Arithmetic {
	s, scored := scoreOf(run, &weights)
	if !scored {
		return nil
	}
	losses, _ := weights.Losses(&run.Record)
	return &Arithmetic{
		KPIName: run.Grade.KPIName, KPI: run.Record.KPI, Baseline: run.Record.Baseline, Reference: run.Record.Reference,
		Measured: s.Measured, Harmed: s.Harmed, Uplift: s.Uplift, ContactCost: s.Cost, Score: s.Net, InMeans: s.InMeans().Float(),
		Threshold: weights.Threshold, Resolved: s.Resolved, Losses: partsOf(losses, 0).losses(),
	}
}

// ScoreOf is one run's result, outside any study.
func ScoreOf(run *results.Run, weights score.Weights) RunScore {
	return (&Study{Basis: Basis{Weights: weights}}).runScore(run)
}
