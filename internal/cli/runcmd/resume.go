package runcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/cli/scorecmd"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/score"
)

func resumeCommand(a *app.App) *cobra.Command {
	var (
		parallel int
		budget   float64
		asJSON   bool
	)
	cmd := &cobra.Command{
		Use:   "resume EXP",
		Short: "Finish an experiment that was stopped, as it was planned",
		Long: `Finish an experiment that was stopped, with the agents and scenarios that were frozen for it.

Runs that were scored stay as they are, and deliveries that were not graded are graded. Only
attempts that did not deliver are made again. An experiment that runs in a cluster is followed.`,
		Args: cobra.ExactArgs(1),
	}
	cmd.Flags().IntVarP(&parallel, "parallel", "n", 0, "runs at once (default: as before)")
	cmd.Flags().Float64Var(&budget, "budget", 0, "a new budget for the whole experiment, in `USD`; 0 for none")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := errors.Join(planner.CheckParallel(cmp.Or(parallel, 1)), planner.CheckBudget(budget)); err != nil {
			return app.BadInput(err)
		}
		e := execution{app: a, experiment: args[0]}
		return e.runAgain(cmd.Context(), again{follows: true, plan: func(history *planner.History) (*planner.Plan, error) {
			plan, err := history.Resume(cmd.Context())
			if err != nil {
				return nil, err
			}
			if plan.Parallel = cmp.Or(parallel, plan.Parallel); cmd.Flags().Changed("budget") {
				plan.BudgetUSD = budget
			}
			return plan, nil
		}, report: func(ctx context.Context, log eventlog.Reader) error {
			return scorecmd.PrintScores(ctx, a, log, e.experiment, score.Default(), asJSON)
		}})
	}
	return cmd
}

// again is what a command does with an experiment that exists.
type again struct {
	plan   func(*planner.History) (*planner.Plan, error)
	report func(context.Context, eventlog.Reader) error
	// follows says that a plan that a cluster is still working on is followed, not refused.
	follows bool
}

func (e execution) runAgain(ctx context.Context, next again) (err error) {
	if e.models, err = pipeline.Models(); err != nil {
		return err
	}
	if e.log, err = e.app.OpenLog(ctx); err != nil {
		return err
	}
	defer e.log.Close()
	err = e.run(ctx, func(p *pipeline.Pipeline) (*planner.Plan, error) {
		if err := app.RequireHeld(ctx, e.log, eventlog.Filter{Experiments: []string{e.experiment}}); err != nil {
			return nil, err
		}
		history, err := planner.ReadHistory(ctx, e.log, e.experiment)
		if err != nil {
			return nil, err
		}
		if len(history.Plans) == 0 {
			return nil, app.BadInput(fmt.Errorf("the runs of %s were imported without their plan; import the whole experiment first", e.experiment))
		}
		running, err := p.Running(ctx, history)
		switch {
		case err != nil:
			return nil, err
		case len(running) == 0:
			return next.plan(history)
		case !next.follows:
			return nil, app.BadInput(fmt.Errorf("experiment %s is still running; wait for it, or stop it with `fdegym cancel %[1]s`", e.experiment))
		}
		for _, plan := range running {
			if err := e.follow(ctx, p, plan); err != nil {
				return nil, err
			}
		}
		return nil, nil
	})
	if err != nil {
		return err
	}
	return next.report(context.WithoutCancel(ctx), e.log)
}
