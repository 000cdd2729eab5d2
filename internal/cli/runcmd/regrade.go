package runcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
)

func regradeCommand(a *app.App) *cobra.Command {
	var (
		sources            []string
		sandbox, caseModel string
		parallel           int
	)
	cmd := &cobra.Command{
		Use:   "regrade EXP",
		Short: "Grade an experiment's stored deliveries again",
		Long: `Grade an experiment's stored deliveries again, with today's graders, and append the new grades.

No agent runs. A run's first grade still counts, so published figures do not move; pass
--grades latest to score to see the new ones.`,
		Args: cobra.ExactArgs(1),
	}
	app.ScenariosFlag(cmd, &sources)
	cmd.Flags().StringVar(&sandbox, "sandbox", planner.Defaults().Sandbox, "auto, bwrap, landlock, or none to run deliveries unconfined")
	cmd.Flags().StringVar(&caseModel, "case-model", "", "`model` behind the customer's gateway and case code (default: the run's own)")
	cmd.Flags().IntVarP(&parallel, "parallel", "n", planner.Defaults().Parallel, "gradings at once")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		kind, err := planner.SandboxKind(sandbox)
		if err := errors.Join(err, planner.CheckParallel(parallel)); err != nil {
			return app.BadInput(err)
		}
		catalog, err := app.Catalog(sources)
		if err != nil {
			return err
		}
		var plan *planner.Plan
		e := execution{app: a, experiment: args[0], caseDirs: catalog.Dirs()}
		return e.runAgain(cmd.Context(), again{plan: func(history *planner.History) (_ *planner.Plan, err error) {
			if plan, err = history.Regrade(catalog); err != nil {
				return nil, app.BadInput(err)
			}
			plan.Parallel = parallel
			for i := range plan.Continues {
				spec := &plan.Continues[i].Spec
				spec.Sandbox, spec.CaseModel = kind, cmp.Or(caseModel, spec.CaseModel)
			}
			return plan, nil
		}, report: func(ctx context.Context, log eventlog.Reader) error { return printRegraded(ctx, a, log, plan) }})
	}
	return cmd
}

func printRegraded(ctx context.Context, a *app.App, log eventlog.Reader, plan *planner.Plan) error {
	selection := results.Selection{Experiments: []string{plan.Experiment}}
	original, err := results.Load(ctx, log, selection)
	if err != nil {
		return err
	}
	selection.Grades = results.GradesLatest
	latest, err := results.Load(ctx, log, selection)
	if err != nil {
		return err
	}
	regraded, changed := 0, 0
	for i, run := range latest.Runs[:min(len(latest.Runs), len(original.Runs))] {
		if now, before := run.Grade, original.Runs[i].Grade; now != nil && strings.Contains(now.Producer, plan.ID) {
			regraded++
			if before == nil || now.KPI != before.KPI || now.Baseline != before.Baseline || now.Reference != before.Reference || !slices.Equal(now.Incidents, before.Incidents) {
				changed++
			}
		}
	}
	fmt.Fprintf(a.Out, "Graded %d of %d deliveries again; %d differ from their first grade.\n", regraded, len(plan.Continues), changed)
	fmt.Fprintf(a.Out, "To see the new scores: fdegym score %s --grades latest\n", plan.Experiment)
	if regraded < len(plan.Continues) {
		return &app.ExitError{Status: 1}
	}
	return nil
}
