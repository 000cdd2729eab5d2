package runcmd

import (
	"fmt"
	"strings"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
)

// printDryRun prints a plan and the most that its agents can spend on attempts that count.
func printDryRun(a *app.App, plan *planner.Plan, models *model.Registry, asJSON bool) error {
	a.Warn(plan.Warnings)
	if err := pipeline.CheckKeys(plan, models); err != nil && !pipeline.Clustered(a) { // a cluster's services have their own
		a.Warn([]string{"the plan would not start: " + err.Error()})
	}
	dollars := func(value any) string { return fmt.Sprintf("$%.2f", value) }
	agents := table.Table{Columns: []table.Column{
		{Title: "agent"}, {Title: "kind"}, {Title: "model"}, {Title: "runs", Right: true}, {Title: "at most", Show: dollars, Right: true},
	}}
	each, total := plan.Size()/len(plan.Agents), new(0.0)
	for _, agent := range plan.Agents {
		most := mostSpend(agent, each, models)
		agents.Add(agent.Label, agent.Kind, agent.Model, each, most)
		if most == nil {
			total = nil
		} else if total != nil {
			*total += *most
		}
	}
	if total != nil && plan.BudgetUSD > 0 {
		*total = min(*total, plan.BudgetUSD+largestLimit(plan.Agents))
	}
	if asJSON {
		return table.WriteJSON(a.Out, map[string]any{"experiment": plan.Experiment, "runs": plan.Size(), "max_usd": total, "plan": plan.PlanSubmitted})
	}
	for _, task := range plan.Tasks {
		fmt.Fprintf(a.Out, "%s  %s\n", task.Name(), strings.Join(task.Levels, ","))
	}
	fmt.Fprintf(a.Out, "\nRuns: %d, %d at once. Tasks: %d. World seeds: %v. Repeats: %d.\n\n", plan.Size(), plan.Parallel, len(plan.Tasks), plan.WorldSeeds, plan.Repeats)
	agents.Notes = []string{"The highest possible cost is unknown: a model has no price, or an agent no dollar limit."}
	if total != nil {
		agents.Notes[0] = "Highest possible cost: " + dollars(*total) + "."
	}
	if total == nil || *total > 0 {
		agents.Notes = append(agents.Notes, "A limit is checked before each turn, so a run's last call can pass it. Void attempts (up to two more "+
			"for a run), the router and the gateway spend on top; --budget counts those too.")
	}
	return agents.Write(a.Out, table.Text)
}

// mostSpend is nil where nothing bounds it.
func mostSpend(agent event.Agent, runs int, models *model.Registry) *float64 {
	switch {
	case agent.Model == "":
		return new(0.0)
	case agent.Limits.USD == 0 || agent.Price == nil && !models.CanLimitSpend(agent.Model):
		return nil
	}
	return new(agent.Limits.USD * float64(runs))
}

// largestLimit is how far the last attempt can pass a budget.
func largestLimit(agents []event.Agent) (usd float64) {
	for _, agent := range agents {
		usd = max(usd, agent.Limits.USD)
	}
	return usd
}
