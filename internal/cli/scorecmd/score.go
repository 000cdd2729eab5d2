package scorecmd

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/report/tables"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

func scoreCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score [EXP...]",
		Short: "Compute scores from the log, under any weights",
		Long: `Compute the scores of the named experiments, or of all, from the log. No model is called.
Agents are ranked within each level. The exit status is 1 if a planned run has no score.`,
		Example: `  fdegym score
  fdegym score pilot --set contact=2 --set incident=zero
  fdegym score --by sector --interval scenarios --format markdown
  fdegym score --runs --format csv > runs.csv`,
	}
	var layout analysis.Layout
	flags, format := addStudyFlags(cmd), table.Flags(cmd)
	cmd.Flags().BoolVar(&layout.Runs, "runs", false, "list every run too; as CSV, in place of the groups")
	cmd.Flags().StringSliceVar(&layout.By, "by", nil, "split groups by these `dimensions`: "+strings.Join(analysis.Dimensions(), ", "))
	cmd.Flags().IntVar(&layout.K, "pass-k", 0, "the `k` of pass^k (default the fewest repeats of any task)")
	app.Complete(cmd, "by", analysis.Dimensions())
	cmd.RunE = func(cmd *cobra.Command, experiments []string) error {
		return flags.with(cmd.Context(), a, experiments, func(study *analysis.Study, _ eventlog.Reader) error {
			return printScores(a, study, layout, *format)
		})
	}
	return cmd
}

// PrintScores prints an experiment's scores as a table, or as JSON with its runs. After that, it
// returns an error, for exit status 1, if a planned run has no score.
func PrintScores(ctx context.Context, a *app.App, log eventlog.Reader, experiment string, weights score.Weights, asJSON bool) error {
	options := analysis.Defaults()
	options.Weights = weights
	study, err := loadStudy(ctx, log, results.Selection{Experiments: []string{experiment}}, options)
	if err != nil {
		return err
	}
	if asJSON {
		return printScores(a, study, analysis.Layout{Runs: true}, table.JSON)
	}
	return printScores(a, study, analysis.Layout{}, table.Text)
}

func printScores(a *app.App, study *analysis.Study, layout analysis.Layout, format table.Format) error {
	board, err := study.Scoreboard(layout)
	if err != nil {
		return app.BadInput(err)
	}
	return present(a, study, format, board, func() []table.Table {
		if !layout.Runs {
			return []table.Table{tables.Scoreboard(board)}
		}
		runs := tables.Runs(board.Runs)
		runs.Notes = nil // the scoreboard explains the marks
		return []table.Table{runs, tables.Scoreboard(board)}
	})
}
