package runcmd

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/cli/scorecmd"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

func runCommand(a *app.App) *cobra.Command {
	var dryRun, asJSON bool
	cmd := &cobra.Command{
		Use:   "run [TASK…]",
		Short: "Run agents on tasks, and print their scores",
		Long: `Run agents on tasks, and print their scores.

TASK is a scenario, scenario/variant or a glob of either. None means all.

Agents:
  idle           changes nothing
  pest           sends everyone vague messages, and changes nothing
  solution:NAME  applies one of the case's solutions, such as oracle or literal
  walkthrough    makes the case's recorded contacts, then applies the oracle
  script:FILE    runs a shell script of yours in the sandbox
  minimal        a model with five tools; -m implies it
  command:TEXT   runs an agent program of yours in the sandbox`,
		Example: `  fdegym run dock_detention -a idle -a walkthrough
  fdegym run -m openai/NAME -l L0,L3 -k 3 --budget 50 --name first-try
  fdegym run --plan plan.yaml --dry-run`,
		ValidArgsFunction: app.CompleteTasks,
	}
	request := requestFlags(cmd)
	weightsOf := scorecmd.WeightFlags(cmd)
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print the plan and its highest possible cost, and run nothing")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, tasks []string) error {
		weights, err := weightsOf()
		if err != nil {
			return err
		}
		asked, err := request(tasks)
		if err != nil {
			return app.BadInput(err)
		}
		asked.CaseModel = cmp.Or(asked.CaseModel, a.Settings.CaseModel)
		e, plan, err := planned(a, asked)
		if err != nil {
			return err
		}
		if dryRun {
			return printDryRun(a, plan, e.models, asJSON)
		}
		return e.runNew(cmd.Context(), plan, func(ctx context.Context, log eventlog.Reader) error {
			return scorecmd.PrintScores(ctx, a, log, plan.Experiment, weights, asJSON)
		})
	}
	return cmd
}

// planned refuses bad input before anything is started or stored.
func planned(a *app.App, request planner.Request) (e execution, plan *planner.Plan, err error) {
	catalog, err := app.Catalog(request.Scenarios)
	if err != nil {
		return e, nil, err
	}
	models, err := pipeline.Models()
	if err != nil {
		return e, nil, err
	}
	if plan, err = planner.New(request, catalog, models); err != nil {
		return e, nil, app.BadInput(err)
	}
	return execution{app: a, models: models, experiment: plan.Experiment, caseDirs: catalog.Dirs()}, plan, nil
}

// runNew runs the first plan of an experiment, and then reports, also after an interrupt.
func (e execution) runNew(ctx context.Context, plan *planner.Plan, report func(context.Context, eventlog.Reader) error) (err error) {
	if e.log, err = e.app.OpenLog(ctx); err != nil {
		return err
	}
	defer e.log.Close()
	err = e.run(ctx, func(*pipeline.Pipeline) (*planner.Plan, error) {
		taken, err := eventlog.FindExperiments(ctx, e.log, plan.Experiment)
		if len(taken) > 0 {
			err = app.BadInput(fmt.Errorf("experiment %s exists; choose another --name, or, if it is unfinished, go on with `fdegym resume %[1]s`", plan.Experiment))
		}
		return plan, err
	})
	if err != nil {
		return err
	}
	return report(context.WithoutCancel(ctx), e.log)
}
