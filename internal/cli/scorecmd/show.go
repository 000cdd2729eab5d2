package scorecmd

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/report/story"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/userinput"
)

func showCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show RUN",
		Short: "Tell the story of one run, with what each contact cost",
		Long: `Tell the story of one run: what the agent did, what each contact cost, and how the score
follows. fdegym score --runs lists the ids. Until an outside agent delivers, its run shows only
what the agent has seen.`,
		Args: cobra.ExactArgs(1),
	}
	weights, grades := WeightFlags(cmd), gradesFlag(cmd)
	full := cmd.Flags().Bool("full", false, "cut nothing, and tell earlier attempts too")
	asJSON := cmd.Flags().Bool("json", false, "print the run's events, one per line")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		chosen, err := weights()
		if err != nil {
			return err
		}
		log, err := a.OpenLog(ctx)
		if err != nil {
			return err
		}
		defer log.Close()
		set, err := load(ctx, log, results.Selection{Runs: args, Grades: *grades})
		if err != nil {
			return err
		}
		if len(set.Runs) == 0 {
			return unknownRun(ctx, log, args[0])
		}
		tale := story.Story{Log: log, Run: set.Runs[0], Weights: chosen, Full: *full}
		if !*asJSON {
			return tale.Write(ctx, a.Out)
		}
		for e, err := range tale.Events(ctx) {
			if err == nil {
				err = table.WriteJSONLine(a.Out, e)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func unknownRun(ctx context.Context, log eventlog.Reader, id string) error {
	var ids []string
	for e, err := range log.Events(ctx, eventlog.Filter{Kinds: []event.Kind{event.KindRunPlanned}}) {
		if err != nil {
			return err
		}
		ids = append(ids, e.Run)
	}
	return app.BadInput(userinput.Unknown("run", id, ids))
}
