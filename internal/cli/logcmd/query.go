package logcmd

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

const (
	maxStatementBytes = 128 << 10
	maxResultBytes    = 256 << 20
)

func queryCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "query SQL",
		Short: "Run read-only SQL on the log",
		Long: `Run one SELECT on the log, in the dialect of its store. Give - to read it from standard input.
The views are ` + strings.Join(eventlog.Views, ", ") + `; docs/log.md lists their
columns. A row counts towards its run's score where counted = 1. Scores come from fdegym score.`,
		Example: `  fdegym query "SELECT person, sum(charge) AS cost FROM contacts WHERE counted = 1 GROUP BY person"`,
		Args:    cobra.ExactArgs(1),
	}
	format, limits := table.Flags(cmd), eventlog.Limits{Bytes: maxResultBytes}
	cmd.Flags().IntVar(&limits.Rows, "limit", 10_000, "print at most this many `rows`")
	cmd.Flags().DurationVar(&limits.Time, "timeout", 30*time.Second, "give up after this `time`")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		statement := args[0]
		switch {
		case limits.Rows < 1 || limits.Time <= 0:
			err = app.BadInput(errors.New("--limit and --timeout must be above 0"))
		case statement == "-":
			statement, err = readText(a, statement, maxStatementBytes)
		}
		if err != nil {
			return err
		}
		return withLog(cmd.Context(), a, eventlog.Filter{}, func(log eventlog.Log) error {
			result, err := log.Query(cmd.Context(), statement, limits)
			switch {
			case errors.Is(err, eventlog.ErrBadQuery):
				return app.BadInput(fmt.Errorf("%w\nThe views are %s", err, strings.Join(eventlog.Views, ", ")))
			case errors.Is(err, context.DeadlineExceeded):
				return fmt.Errorf("the query ran past its limit of %s; narrow it, or raise --timeout", limits.Time)
			case err != nil:
				return err
			}
			err = table.Table{Columns: table.Columns(distinct(result.Columns)...), Rows: result.Rows}.Write(a.Out, *format)
			if result.Cut && len(result.Rows) == limits.Rows {
				tell(a, "Cut at %s; there are more. Raise --limit, or use fdegym export.", count(limits.Rows, "row"))
			} else if result.Cut {
				tell(a, "Cut at %d MiB; there are more rows. Select less, or use fdegym export.", maxResultBytes>>20)
			}
			return err
		})
	}
	return cmd
}

// distinct renames repeated columns, which would share one key in JSON.
func distinct(names []string) []string {
	taken := map[string]bool{"": true}
	for i, name := range names {
		for n := 2; taken[names[i]]; n++ {
			names[i] = fmt.Sprintf("%s_%d", name, n)
		}
		taken[names[i]] = true
	}
	return names
}
