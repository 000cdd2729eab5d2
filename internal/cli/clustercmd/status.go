package clustercmd

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
)

// The states of an experiment, besides the outcomes of a plan.
const (
	stateRunning     = "running"
	stateInterrupted = "interrupted"
	// stateImported is for runs that came without their plan.
	stateImported = "imported"
)

const mostRunsListed = 50

type status struct {
	Experiment string    `json:"experiment"`
	Started    time.Time `json:"started"`
	State      string    `json:"state"`
	Reason     string    `json:"reason,omitempty"`
	Planned    int       `json:"planned"`
	Scored     int       `json:"scored"`
	Pending    int       `json:"pending"`
	Void       int       `json:"void"`
	// USD is what is known of the spend of all attempts.
	USD      float64    `json:"usd"`
	Unscored []unscored `json:"unscored"`
}

type unscored struct {
	Run      string         `json:"run"`
	Agent    string         `json:"agent"`
	Task     string         `json:"task"`
	Status   results.Status `json:"status"`
	Attempts int            `json:"attempts"`
	Reason   string         `json:"reason"`
}

func statusCommand(a *app.App) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status [EXP]",
		Short: "Say how far experiments have come, and why a run has no score",
		Args:  cobra.MaximumNArgs(1),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		ctx := cmd.Context()
		log, err := a.OpenLog(ctx)
		if err != nil {
			return err
		}
		defer log.Close()
		statuses, err := statusesOf(ctx, a, log, names)
		switch {
		case err != nil:
			return err
		case asJSON:
			return table.WriteJSON(a.Out, statuses)
		}
		if err := overview(statuses).Write(a.Out, table.Text); err != nil || len(names) == 0 || len(statuses[0].Unscored) == 0 {
			return err
		}
		fmt.Fprintln(a.Out)
		return unscoredTable(statuses[0].Unscored).Write(a.Out, table.Text)
	}
	return cmd
}

func statusesOf(ctx context.Context, a *app.App, log eventlog.Log, names []string) ([]status, error) {
	if err := app.RequireHeld(ctx, log, eventlog.Filter{Experiments: names}); err != nil {
		return nil, err
	}
	experiments, err := eventlog.FindExperiments(ctx, log, names...)
	statuses := []status{}
	for _, experiment := range experiments {
		if err == nil {
			s := status{Experiment: experiment.Name, Started: experiment.Started, Unscored: []unscored{}}
			err = cmp.Or(s.readState(ctx, a, log), s.countRuns(ctx, log))
			statuses = append(statuses, s)
		}
	}
	return statuses, err
}

func (s *status) readState(ctx context.Context, a *app.App, log eventlog.Log) error {
	history, err := planner.ReadHistory(ctx, log, s.Experiment)
	if err != nil {
		return err
	}
	s.State = stateImported
	for _, plan := range history.Plans {
		switch {
		case plan.Finished != nil:
			s.State, s.Reason = plan.Finished.Outcome, plan.Finished.Reason
		case pipeline.Owned(ctx, a, log, s.Experiment, plan):
			s.State, s.Reason = stateRunning, ""
			return nil
		case pipeline.Clustered(a):
			s.State, s.Reason = stateInterrupted, "JetStream no longer holds it"
		default:
			s.State, s.Reason = stateInterrupted, "its command was killed"
		}
	}
	return nil
}

func (s *status) countRuns(ctx context.Context, log eventlog.Reader) error {
	set, err := results.Load(ctx, log, results.Selection{Experiments: []string{s.Experiment}})
	if err != nil {
		return err
	}
	counts := map[results.Status]*int{results.Scored: &s.Scored, results.Pending: &s.Pending, results.Void: &s.Void}
	for _, run := range set.Runs {
		s.Planned, s.USD = s.Planned+1, s.USD+run.Spend.USD+run.Spend.OverheadUSD
		if *counts[run.Status]++; run.Status != results.Scored {
			s.Unscored = append(s.Unscored, unscored{run.ID, run.Agent.Name, run.Task.Name(), run.Status, run.Attempts, run.Reason})
		}
	}
	// Void runs need the user most, and then those that have begun.
	slices.SortStableFunc(s.Unscored, func(a, b unscored) int { return cmp.Or(cmp.Compare(b.Status, a.Status), b.Attempts-a.Attempts) })
	return nil
}

func overview(statuses []status) table.Table {
	listing := table.Table{Columns: table.Columns("experiment", "started", "state", "planned", "scored", "pending", "void", "USD", "reason")}
	listing.Columns[7].Show = table.Decimals(2)
	for _, s := range statuses {
		listing.Add(s.Experiment, s.Started.Local().Format("2006-01-02 15:04"), s.State, s.Planned, s.Scored, s.Pending, s.Void, s.USD, s.Reason)
	}
	if len(statuses) == 0 {
		listing.Notes = []string{"The log has no experiment yet. `fdegym demo` runs one."}
	}
	return listing
}

func unscoredTable(runs []unscored) table.Table {
	listing := table.Table{Columns: table.Columns("run", "agent", "task", "status", "attempts", "reason")}
	for _, run := range runs[:min(len(runs), mostRunsListed)] {
		listing.Add(run.Run, run.Agent, run.Task, string(run.Status), run.Attempts, run.Reason)
	}
	if len(runs) > mostRunsListed {
		listing.Notes = []string{fmt.Sprintf("And %d more; --json lists all.", len(runs)-mostRunsListed)}
	}
	return listing
}
