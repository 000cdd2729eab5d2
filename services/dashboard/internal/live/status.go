// Package live follows NATS, and says what the services are doing now.
package live

import "time"

// Status is what is under way.
type Status struct {
	Plans []Plan `json:"plans" doc:"The plans that have not finished, oldest first."`
	// Flights is cut at mostFlights.
	Flights    []Flight   `json:"runs" doc:"The first 200 of the runs in flight, oldest first."`
	InFlight   int        `json:"in_flight"`
	Incidents  []Incident `json:"incidents" doc:"The latest that this dashboard has seen, newest first."`
	Workers    []Worker   `json:"workers" doc:"Those that have had a job in a plan that has not finished."`
	Unrecorded uint64     `json:"unrecorded" doc:"Events that are in NATS and not yet in the log."`
	Faults     []string   `json:"faults" doc:"What the dashboard cannot reach."`
	Revision   string     `json:"revision" doc:"Changes whenever the answers about the log may."`
}

// Plan is the progress of one submission.
type Plan struct {
	ID          string     `json:"plan"`
	Experiment  string     `json:"experiment"`
	Started     time.Time  `json:"started"`
	Planned     int        `json:"planned"`
	Finished    int        `json:"finished"`
	GaveUp      int        `json:"gave_up" doc:"How many of the finished runs have no grade."`
	ExpectedEnd *time.Time `json:"expected_end" doc:"At the pace so far. Null until a run has finished."`
	USD         float64    `json:"usd"`
	BudgetUSD   float64    `json:"budget_usd,omitempty"`
}

// Flight is a run that has been handed out and has not finished.
type Flight struct {
	Run        string    `json:"run"`
	Experiment string    `json:"experiment"`
	Agent      string    `json:"agent"`
	Task       string    `json:"task" doc:"Only the scenario while an outside agent works on it."`
	Level      string    `json:"level"`
	Attempt    int       `json:"attempt"`
	Phase      string    `json:"phase" enum:"queued,working,grading"`
	Since      time.Time `json:"since"`
	Action     string    `json:"action" doc:"The latest thing that happened, in a few words."`
	ActionAt   time.Time `json:"action_at"`
	USD        float64   `json:"usd" doc:"Of this attempt."`
}

// Incident is an operational harm.
type Incident struct {
	Event        string    `json:"event"`
	Run          string    `json:"run"`
	Agent        string    `json:"agent"`
	Task         string    `json:"task"`
	At           time.Time `json:"at"`
	Text         string    `json:"text"`
	InProduction bool      `json:"in_production"`
}

// Worker is an adapter or a grader.
type Worker struct {
	Name    string `json:"name"`
	Service string `json:"service"`
	Jobs    int    `json:"jobs"`
}
