// Package results folds the event log into runs: what each was, whether it can be scored, and the
// facts that its score depends on. It holds no scores.
package results

import (
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/score"
)

// Status says whether a run can be scored.
type Status string

// A run is pending until the log holds all of it, and void once its plan has given up on it.
const (
	Scored  Status = "scored"
	Pending Status = "pending"
	Void    Status = "void"
)

// Agent is one configuration under one set of conditions. Its runs share it.
type Agent struct {
	event.Agent
	event.Conditions
	// Config is equal for equal configurations under equal conditions.
	Config string
	// Name is the label, followed by #config where the loaded runs have several under that label.
	Name string
}

// Run is one agent on one task at one level, one repeat.
type Run struct {
	ID, Experiment string
	Agent          *Agent
	Task           *event.Task
	Level          string
	Repeat         int
	WorldSeed      int64

	Status Status
	// Reason says why the run is pending or void.
	Reason string
	// Attempts is how many there were, and Counted is the number of the sealed one, or 0.
	Attempts, Counted int
	// Delivered says that the agent's work is over.
	Delivered bool
	// Sandbox, Router and ScenarioHash are what the counted attempt met, or else the last one.
	Sandbox, Router, ScenarioHash string
	Spend                         Spend
	// Annotations has the oldest first.
	Annotations []event.Annotation

	// The rest is about the counted attempt, and is set only when the run is scored.

	// Record is what the score depends on.
	Record score.Record
	Grade  *Grade
	// Incidents are those of the engagement, then those of production.
	Incidents []string
	// Facts are in the order in which they were learned.
	Facts []string
	// Ending is finished, or the limit that the agent hit.
	Ending  string
	Seconds float64
	Tokens  Tokens
	// Unmatched is how many counted messages matched no topic.
	Unmatched int
	// Lacks says what the record of the run's contacts leaves out.
	Lacks Lacks

	grades []Grade
}

// Spend is the money that a run took, over all of its attempts.
type Spend struct {
	// USD is the agent's own model use, as far as it is known. Unknown says that some is not.
	USD     float64
	Unknown bool
	// OverheadUSD is for the router, the customer's gateway and the graders.
	OverheadUSD float64
}

// Tokens are the agent's own. Completion includes Reasoning.
type Tokens struct{ Prompt, Completion, Reasoning int64 }

// Lacks marks what an imported run may not say of its contacts.
type Lacks struct{ BaseRates, WaitHours bool }

// KeyFactsLearned is how many of the task's key facts the agent obtained.
func (r *Run) KeyFactsLearned() int { return len(r.Task.KeyFacts) - len(r.MissedKeyFacts()) }

// MissedKeyFacts returns those that the agent did not obtain, in the task's order.
func (r *Run) MissedKeyFacts() (missed []string) {
	for _, fact := range r.Task.KeyFacts {
		if !slices.Contains(r.Facts, fact) {
			missed = append(missed, fact)
		}
	}
	return missed
}

// KeyFactCoverage is the share of key facts obtained, or false if the run is not scored or its task
// has none.
func (r *Run) KeyFactCoverage() (float64, bool) {
	if r.Status != Scored || len(r.Task.KeyFacts) == 0 {
		return 0, false
	}
	return float64(r.KeyFactsLearned()) / float64(len(r.Task.KeyFacts)), true
}

// HitLimit reports whether the agent was stopped by its limit on turns, time or money.
func (r *Run) HitLimit() bool { return r.Ending != "" && r.Ending != event.EndFinished }

// Unsandboxed reports whether the agent's commands or its delivery ran, or are to run, unconfined.
func (r *Run) Unsandboxed() bool {
	const none = "none"
	return r.Sandbox == none || r.Agent.Sandbox == none || r.Grade != nil && r.Grade.Sandbox == none
}

// Label returns the latest value of a label on the run or on any of its events.
func (r *Run) Label(name string) (value string, found bool) {
	for _, annotation := range slices.Backward(r.Annotations) {
		if annotation.Label == name {
			return annotation.Value, true
		}
	}
	return "", false
}
