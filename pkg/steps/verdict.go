package steps

import (
	"cmp"
	"context"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// Verdict is how a run came out, under the default weights. Its numbers are null unless it is scored.
type Verdict struct {
	Run        string `json:"run"`
	Experiment string `json:"experiment"`
	Task       string `json:"task"`
	Status     string `json:"status" enum:"scored,pending,void"`
	Reason     string `json:"reason,omitempty" doc:"Why the run has no score."`
	Ending     string `json:"ending,omitempty" doc:"finished, or max_time if the time limit ended the run."`

	Reward          *float64 `json:"reward" doc:"What the run adds to its agent's mean: max(uplift, -1) - contact_cost."`
	Score           *float64 `json:"score" doc:"uplift - contact_cost."`
	Uplift          *float64 `json:"uplift" doc:"0 is the untouched system and 1 the reference solution. At most 0 after an incident."`
	ContactCost     *float64 `json:"contact_cost"`
	KPI             *float64 `json:"kpi"`
	KeyFactCoverage *float64 `json:"key_fact_coverage" doc:"The share of the task's key facts that the agent learned."`
	Resolved        bool     `json:"resolved"`
	Incidents       []string `json:"incidents" nullable:"false"`
	Facts           []string `json:"facts" nullable:"false" doc:"The ids of the facts that the agent learned."`
}

// Pending reports whether the log has no last word on the run yet.
func (v Verdict) Pending() bool { return v.Status == string(results.Pending) }

// ReadVerdict returns what the log says of a run now, or ErrUnknown.
func ReadVerdict(ctx context.Context, log eventlog.Reader, id string) (Verdict, error) {
	set, err := results.Load(ctx, log, results.Selection{Runs: []string{id}})
	if err != nil || len(set.Runs) == 0 || set.Runs[0].Agent.Kind != event.AgentOutside {
		return Verdict{}, cmp.Or(err, ErrUnknown)
	}
	run := set.Runs[0]
	v := Verdict{
		Run: id, Experiment: run.Experiment, Task: run.Task.Name(), Status: string(run.Status), Reason: run.Reason, Ending: run.Ending,
		Incidents: append([]string{}, run.Incidents...), Facts: append([]string{}, run.Facts...),
	}
	if run.Status != results.Scored {
		return v, nil
	}
	weights := score.Default()
	s, _ := weights.Score(&run.Record) // the defaults price nothing that can be unknown
	v.Reward, v.Score, v.Uplift, v.ContactCost = new(s.InMeans().Float()), &s.Net, &s.Uplift, &s.Cost
	v.KPI, v.Resolved = &run.Record.KPI, s.Resolved
	if coverage, known := run.KeyFactCoverage(); known {
		v.KeyFactCoverage = &coverage
	}
	return v, nil
}
