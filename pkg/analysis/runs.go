package analysis

import "github.com/fdegym/fdegym/pkg/results"

// RunScore is one run's result. A run that is not scored says nothing of its contacts or facts.
type RunScore struct {
	Run        string         `json:"run"`
	Experiment string         `json:"experiment"`
	Agent      string         `json:"agent"`
	Scenario   string         `json:"scenario"`
	Variant    string         `json:"variant"`
	Level      string         `json:"level"`
	Repeat     int            `json:"repeat"`
	WorldSeed  int64          `json:"world_seed"`
	Status     results.Status `json:"status"`
	// Reason says why there is no score.
	Reason   string   `json:"reason,omitempty"`
	Attempts int      `json:"attempts"`
	KPI      *float64 `json:"kpi"`
	// Uplift is U and Score is S. Neither is floored.
	Uplift          *float64 `json:"uplift"`
	ContactCost     *float64 `json:"contact_cost"`
	Score           *float64 `json:"score"`
	Resolved        bool     `json:"resolved"`
	Incidents       []string `json:"incidents"`
	Facts           []string `json:"facts"`
	KeyFactCoverage *float64 `json:"key_fact_coverage"`
	// Turns are the counted attempt's, and USD is the agent's model spend over all attempts.
	Turns  *int     `json:"turns"`
	USD    *float64 `json:"usd"`
	Ending string   `json:"ending,omitempty"`

	Marks
	// Config tells configurations apart, and ScenarioHash versions of the scenario.
	Config       string `json:"config"`
	Sandbox      string `json:"sandbox,omitempty"`
	Router       string `json:"router,omitempty"`
	ScenarioHash string `json:"scenario_hash"`
	// GradeHash is the scenario hash of the grade that counts.
	GradeHash string `json:"grade_hash,omitempty"`
}

// Unpriceable is the reason why a graded run can have no score.
const Unpriceable = "per_usd or per_turn is set, and the run's model spend or turns are unknown"

// RunScores returns every planned run, in the order of their ids.
func (s *Study) RunScores() []RunScore {
	rows := make([]RunScore, len(s.runs))
	for i, run := range s.runs {
		rows[i] = s.runScore(run)
	}
	return rows
}

func (s *Study) runScore(run *results.Run) RunScore {
	row := RunScore{
		Run: run.ID, Experiment: run.Experiment, Agent: s.agentName(run),
		Scenario: run.Task.Scenario, Variant: run.Task.Variant, Level: run.Level, Repeat: run.Repeat, WorldSeed: run.WorldSeed,
		Status: run.Status, Reason: run.Reason, Attempts: run.Attempts, Incidents: []string{}, Facts: []string{},
		Marks: MarksOf(run), Config: run.Agent.Config, Sandbox: run.Sandbox, Router: run.Router, ScenarioHash: run.Task.ScenarioHash,
	}
	if !run.Spend.Unknown {
		row.USD = &run.Spend.USD
	}
	if run.Status != results.Scored {
		return row
	}
	row.KPI, row.Turns, row.Ending, row.GradeHash = &run.Record.KPI, run.Record.Turns, run.Ending, run.Grade.ScenarioHash
	row.Incidents, row.Facts = append(row.Incidents, run.Incidents...), append(row.Facts, run.Facts...)
	if coverage, known := run.KeyFactCoverage(); known {
		row.KeyFactCoverage = new(tidy(coverage))
	}
	if result, scored := scoreOf(run, &s.Basis.Weights); scored {
		row.Uplift, row.ContactCost, row.Score, row.Resolved = new(result.Uplift), new(result.Cost), new(result.Net), result.Resolved
	} else {
		row.Reason = Unpriceable
	}
	return row
}
