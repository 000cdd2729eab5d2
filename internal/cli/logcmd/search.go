package logcmd

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

var matchColumns = []table.Column{
	{Key: "event", Title: "event"}, {Key: "experiment"}, {Key: "run"}, {Key: "agent", Title: "agent"}, {Key: "task", Title: "task"},
	{Key: "level"}, {Key: "kind"}, {Key: "field", Title: "in"}, {Key: "excerpt", Title: "excerpt"},
}

func searchCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search TEXT [EXP…]",
		Short: "Find a text in messages, commands and outputs",
		Long: `Find a text, in either case, in what agents and people wrote and in what commands printed.
An event's id begins with its run's, and fdegym annotate takes it.`,
		Example: `  fdegym search "drop table" --in command`,
		Args:    cobra.MinimumNArgs(1),
	}
	var search trace.Search
	format, fields := table.Flags(cmd), slices.Sorted(maps.Keys(trace.Fields))
	cmd.Flags().StringSliceVar(&search.In, "in", nil, "search only these `fields`: "+strings.Join(fields, ", "))
	cmd.Flags().StringArrayVar(&search.Filter.Runs, "run", nil, "search only the run with this `id` (repeatable)")
	isPattern := cmd.Flags().Bool("regexp", false, "take TEXT as a Go regular expression, in which case matters")
	limit := cmd.Flags().Int("limit", 100, "print at most this many `matches`; 0 for all")
	app.Complete(cmd, "in", fields)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		search.Filter.Experiments = args[1:]
		switch {
		case args[0] == "" || *limit < 0:
			err = errors.New("give a text to search for, and a --limit that is not negative")
		case *isPattern:
			search.Pattern, err = regexp.Compile(args[0])
		default:
			search.Pattern, err = trace.Literal(args[0])
		}
		if err := errors.Join(err, app.Among("field", search.In, fields)); err != nil {
			return app.BadInput(err)
		}
		return withLog(cmd.Context(), a, search.Filter, func(log eventlog.Log) error {
			out, found, cut := table.NewWriter(a.Out, *format, matchColumns), 0, false
			for m, err := range search.Matches(cmd.Context(), log) {
				if cut = err == nil && found == *limit && found > 0; cut {
					break
				}
				if e := m.Event; err == nil {
					err = out.Row(e.ID(), e.Experiment, e.Run, m.Spec.Agent.Label, m.Spec.Task.Name(), m.Spec.Level, string(e.Kind), m.Field, m.Excerpt)
				}
				if found++; err != nil {
					return errors.Join(err, out.Close())
				}
			}
			if found == 0 && *format == table.Text {
				tell(a, "Nothing matches.")
				return nil
			}
			err := out.Close()
			if cut {
				tell(a, "Cut at %d; there are more. Raise --limit.", found)
			}
			return err
		})
	}
	return cmd
}
