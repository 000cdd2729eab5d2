package event

import (
	"fmt"
	"iter"
	"strconv"
)

// PlanSubmitted freezes what is to be run: every agent on every task, level, seed and repeat.
type PlanSubmitted struct {
	Agents []Agent       `json:"agents,omitempty"`
	Tasks  []PlannedTask `json:"tasks,omitempty"`
	// WorldSeeds are the worlds that every agent meets.
	WorldSeeds []int64 `json:"world_seeds,omitempty"`
	Repeats    int     `json:"repeats,omitempty"`
	Conditions
	// Continues lists runs of earlier plans that this one finishes or grades again.
	Continues []Unfinished `json:"continues,omitempty"`
	// Parallel is the most runs in flight at once.
	Parallel int `json:"parallel"`
	// BudgetUSD stops the handing out of runs. Absent means no budget.
	BudgetUSD float64 `json:"budget_usd,omitempty"`
	// SpentUSD is what earlier plans of the experiment took from that budget.
	SpentUSD float64 `json:"spent_usd,omitempty"`
}

func (p PlanSubmitted) blobs() []string {
	var hashes []string
	for _, agent := range p.Agents {
		hashes = append(hashes, agent.Script)
	}
	for _, task := range p.Tasks {
		hashes = append(hashes, task.ScenarioHash, task.DataHash)
	}
	for _, run := range p.Continues {
		hashes = append(hashes, run.Spec.Agent.Script, run.Spec.Task.ScenarioHash, run.Spec.Task.DataHash)
		if run.Seal != nil {
			hashes = append(hashes, run.Seal.Delivery.blobs()...)
		}
	}
	return hashes
}

// Size is the number of runs in the plan, continued ones aside.
func (p PlanSubmitted) Size() int {
	briefs := 0
	for _, task := range p.Tasks {
		briefs += len(task.Levels)
	}
	return briefs * len(p.Agents) * len(p.WorldSeeds) * p.Repeats
}

// Runs yields the id and content of each run of the plan with the given id. Agents take turns, and
// every task comes once before any comes again, so that a spent budget starves none.
func (p PlanSubmitted) Runs(plan string) iter.Seq2[string, RunPlanned] {
	return func(yield func(string, RunPlanned) bool) {
		index, digits := 0, len(strconv.Itoa(p.Size()))
		for round := range p.Repeats * len(p.WorldSeeds) {
			run := RunPlanned{
				Repeat: round/len(p.WorldSeeds) + 1, WorldSeed: p.WorldSeeds[round%len(p.WorldSeeds)], Conditions: p.Conditions,
			}
			for _, task := range p.Tasks {
				for _, level := range task.Levels {
					for _, agent := range p.Agents {
						run.Task, run.Level, run.Agent = task.Task, level, agent
						if index++; !yield(fmt.Sprintf("%s-%0*d", plan, digits, index), run) {
							return
						}
					}
				}
			}
		}
	}
}

// PlannedTask is a task and the levels at which it is run.
type PlannedTask struct {
	Task
	Levels []string `json:"levels"`
}

// Task is a scenario in one variant.
type Task struct {
	Scenario string `json:"scenario"`
	Variant  string `json:"variant"`
	Sector   string `json:"sector,omitempty"`
	// ScenarioHash names the blob that holds the case and the kit.
	ScenarioHash string `json:"scenario_hash"`
	// DataHash names the blob that holds the data folder beside the cases, if there is one.
	DataHash string `json:"data_hash,omitempty"`
	// KeyFacts are the facts that an engineer needs to learn.
	KeyFacts []string `json:"key_facts,omitempty"`
	// Private keeps the scenario's files and text out of exports and reports unless asked for.
	Private bool `json:"private,omitempty"`
}

// Name is scenario/variant.
func (t Task) Name() string { return t.Scenario + "/" + t.Variant }

// Conditions are the settings that all runs of a plan share.
type Conditions struct {
	// RouterModel routes questions in cases whose matcher is llm. Absent means the offline router.
	RouterModel string `json:"router_model,omitempty"`
	// CaseModel serves the company gateway and case code. Absent means that their calls fail.
	CaseModel string `json:"case_model,omitempty"`
	// Sandbox is the kind asked for: auto, bwrap, landlock or none.
	Sandbox string `json:"sandbox,omitempty"`
	// DiscloseCosts is hint or prices if the brief speaks of what contact costs.
	DiscloseCosts string `json:"disclose_costs,omitempty"`
}

// What a brief can say about the cost of contact, besides nothing.
const (
	DiscloseHint   = "hint"
	DisclosePrices = "prices"
)

// Unfinished is a run that a later plan takes up, as the log left it.
type Unfinished struct {
	Run  string     `json:"run"`
	Spec RunPlanned `json:"spec"`
	// Planned says that the log has the run's run_planned event.
	Planned bool `json:"planned,omitempty"`
	// Attempts is the number of its last attempt.
	Attempts int `json:"attempts,omitempty"`
	// Open says that the last attempt is neither sealed nor voided.
	Open bool `json:"open,omitempty"`
	// Seal is present if the last attempt delivered, so that only grading is left. With Open, the
	// seal has yet to be published.
	Seal *AttemptSealed `json:"seal,omitempty"`
}

// PlanCancelled asks for a plan to stop. Its runs can be resumed.
type PlanCancelled struct {
	Reason string `json:"reason"`
}

// Why a plan finished.
const (
	PlanDone      = "done"
	PlanStopped   = "cancelled"
	PlanOutOfCash = "budget"
	PlanHalted    = "halted"
)

// PlanFinished is the dispatcher's last event of a plan.
type PlanFinished struct {
	// Outcome is done, cancelled, budget, or halted by a fault that no retry can mend.
	Outcome string `json:"outcome"`
	Reason  string `json:"reason,omitempty"`
}

// RunPlanned says what one run is.
type RunPlanned struct {
	Agent     Agent  `json:"agent"`
	Task      Task   `json:"task"`
	Level     string `json:"level"`
	Repeat    int    `json:"repeat"`
	WorldSeed int64  `json:"world_seed"`
	Conditions
}

// RunFinished says that the plan has no more work for a run.
type RunFinished struct {
	// GaveUp is the reason why the run has no grade. It is absent when the run was graded.
	GaveUp string `json:"gave_up,omitempty"`
}

// Annotation is a label or note on a run or on one of its events.
type Annotation struct {
	// Event is the id of the event meant. Absent means the whole run.
	Event  string `json:"event,omitempty"`
	Author string `json:"author"`
	Label  string `json:"label,omitempty"`
	Value  string `json:"value,omitempty"`
	Note   string `json:"note,omitempty"`
}
