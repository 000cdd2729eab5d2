package logcmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

func verifyCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [EXP…]",
		Short: "Check seals, events and blobs",
		Long: `Check every seal against its events, every event against its checksum and every blob against its
hash. Print what is missing or altered, and exit 1 if anything is.`,
	}
	format := table.Flags(cmd)
	cmd.RunE = func(cmd *cobra.Command, experiments []string) error {
		return withLog(cmd.Context(), a, eventlog.Filter{Experiments: experiments}, func(log eventlog.Log) error {
			audit, err := trace.Verify(cmd.Context(), log, experiments)
			if err != nil {
				return err
			}
			checked := fmt.Sprintf("%s, %s, %s and %s",
				count(audit.Runs, "run"), count(audit.Seals, "seal"), count(audit.Events, "event"), count(audit.Blobs, "blob"))
			if audit.Problems == nil && *format == table.Text {
				_, err := fmt.Fprintf(a.Out, "Checked %s: nothing is missing or altered.\n", checked)
				return err
			}
			problems := table.Table{Columns: table.Columns("problem", "run", "subject", "detail")}
			for _, p := range audit.Problems {
				problems.Add(p.Kind, p.Run, p.Subject, p.Detail)
			}
			if err := problems.Write(a.Out, *format); err != nil || audit.Problems == nil {
				return err
			}
			return fmt.Errorf("%s in %s", count(len(audit.Problems), "problem"), checked)
		})
	}
	return cmd
}
