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

func compareCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare A B [EXP...]",
		Short: "Compare two agents on the tasks that they have in common",
		Long: `Compare two agents task by task: the mean of A − B, its interval from a paired bootstrap, and
the tasks on which they differ most. A and B are names as fdegym score prints them.`,
		Example: "  fdegym compare walkthrough pest",
		Args:    cobra.MinimumNArgs(2),
	}
	flags, format := addStudyFlags(cmd), table.Flags(cmd)
	top := cmd.Flags().Uint16("top", 10, "list at most `n` tasks for each level; JSON has them all")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if args[0] == args[1] {
			return app.BadInput(fmt.Errorf("%s is named twice; name two agents", args[0]))
		}
		flags.options.Agents = args[:2]
		return flags.with(cmd.Context(), a, args[2:], func(study *analysis.Study, _ eventlog.Reader) error {
			comparison, err := study.Compare(args[0], args[1])
			if err != nil {
				return err
			}
			return present(a, study, *format, comparison, func() []table.Table {
				return []table.Table{tables.Comparison(comparison, int(*top))}
			})
		})
	}
	return cmd
}
