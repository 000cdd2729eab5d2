package scorecmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/report/tables"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

const defaultSweep = "contact=0:4:0.25"

func sweepCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep [EXP...]",
		Short: "Rank the agents across a range or grid of weights",
		Long: `Score and rank the agents of each level, on their common tasks, at every value of the varied
weights. Then list the values of the first one at which two agents change places. Intervals and
rank probabilities come from a paired bootstrap.`,
		Example: `  fdegym sweep --vary contact=0:4:0.1
  fdegym sweep --vary contact=0:4:0.5 --vary incident=cap,zero --crossings`,
	}
	flags, format := addStudyFlags(cmd), table.Flags(cmd)
	vary := cmd.Flags().StringArray("vary", []string{defaultSweep}, "a weight's values, as `key=from:to:step` or key=a,b,c (repeat for a grid)")
	onlyCrossings := cmd.Flags().Bool("crossings", false, "print only where agents change places")
	cmd.RunE = func(cmd *cobra.Command, experiments []string) error {
		grid, err := parseGrid(*vary...)
		if err != nil {
			return err
		}
		return flags.with(cmd.Context(), a, experiments, func(study *analysis.Study, _ eventlog.Reader) error {
			sweep, err := study.Sweep(cmd.Context(), grid)
			if err != nil {
				return err
			}
			if *onlyCrossings {
				for i := range sweep.Levels {
					sweep.Levels[i].Points = nil
				}
			}
			return present(a, study, *format, sweep, func() []table.Table {
				crossings := tables.Crossings(sweep)
				crossings.Title = "Where agents change places"
				if *onlyCrossings {
					return []table.Table{crossings}
				}
				return []table.Table{tables.Sweep(sweep), crossings}
			})
		})
	}
	return cmd
}

func parseGrid(texts ...string) (analysis.Grid, error) {
	grid, err := analysis.ParseGrid(texts...)
	if err != nil {
		return nil, app.BadInput(fmt.Errorf("--vary %w", err))
	}
	return grid, nil
}
