// Package admission decides whether a scenario is sound: its reference wins, its shortcuts do not,
// its facts can be had at a fair price, and its workspace gives nothing away.
package admission

import (
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// Verdict is how a check came out.
type Verdict string

// The verdicts. What is only reported cannot fail.
const (
	Passed   Verdict = "passed"
	Failed   Verdict = "failed"
	Reported Verdict = "reported"
)

// Check is one finding about a task, or about a whole scenario.
type Check struct {
	Scenario string `json:"scenario"`
	// Variant and WorldSeed are absent from a check that covers all.
	Variant   string `json:"variant,omitempty"`
	WorldSeed *int64 `json:"world_seed,omitempty"`
	// Name is a solution's, or says what else was checked.
	Name    string   `json:"check"`
	Value   *float64 `json:"value"`
	Bound   string   `json:"bound,omitempty"`
	Verdict Verdict  `json:"verdict"`
	Note    string   `json:"note,omitempty"`
}

// Report is all that was found about one scenario.
type Report struct {
	Scenario string   `json:"scenario"`
	Checks   []Check  `json:"checks"`
	Warnings []string `json:"warnings,omitempty"`
}

// Failures lists the checks that failed.
func (r *Report) Failures() []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return c.Verdict != Failed })
}

func (r *Report) add(check Check, passed bool) {
	if check.Scenario, check.Verdict = r.Scenario, Failed; passed {
		check.Verdict = Passed
	}
	r.Checks = append(r.Checks, check)
}

// agentsFor lists, as values of -a, the agents whose runs admission judges.
func agentsFor(task *scenario.Task) []string {
	agents, solutions := []string{event.AgentIdle}, task.Scenario.Solutions()
	for _, solution := range solutions {
		agents = append(agents, event.AgentSolution+":"+solution)
	}
	if task.Walkthrough != nil && slices.Contains(solutions, oracle) {
		agents = append(agents, event.AgentWalkthrough)
	}
	return agents
}
