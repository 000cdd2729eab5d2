package logcmd

import (
	"errors"
	"fmt"
	"os/user"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/annotate"
	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

func annotateCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "annotate RUN|EVENT",
		Short: "Add a label or note to a run or an event",
		Long: `Add a label or note to a run or an event, or many from a CSV file with the columns
` + strings.Join(annotate.Columns, ", ") + `. Nothing is overwritten: a label's latest value is the one
that --where label.NAME=VALUE and --by label.NAME use.`,
		Example: "  fdegym annotate RUN --label failure=wrong_metric --note 'Optimised the average'\n  fdegym annotate --from labels.csv",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := cmd.Flags()
	labels := flags.StringArray("label", nil, "a label, as `name` or name=value (repeatable)")
	note := flags.String("note", "", "a note, as free `text`")
	eventID := flags.String("event", "", "the `id` of the run's event that is meant")
	author := flags.String("author", "", "the `name` of who says so (default: your user name)")
	from := flags.String("from", "", "read annotations from this CSV `file`, or - for standard input")
	for _, single := range []string{"label", "note", "event"} {
		cmd.MarkFlagsMutuallyExclusive("from", single)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if me, err := user.Current(); *author == "" && err == nil {
			*author = me.Username
		}
		var requests []annotate.Request
		switch {
		case (len(args) == 1) == (*from != ""):
			err = app.BadInput(errors.New("name a run or an event, or give --from FILE"))
		case *from != "":
			requests, err = readAnnotations(a, *from, *author)
		default:
			requests = requestsFor(args[0], *labels, event.Annotation{Event: *eventID, Author: *author, Note: *note})
		}
		if err != nil {
			return err
		}
		return withLog(cmd.Context(), a, eventlog.Filter{}, func(log eventlog.Log) error {
			added, err := annotate.Add(cmd.Context(), log, requests, time.Now())
			if mistake, ok := errors.AsType[*annotate.Mistake](err); ok {
				if mistake.Line > 0 {
					err = fmt.Errorf("%s: %w\nNothing was added", *from, err)
				}
				return app.BadInput(err)
			} else if err != nil {
				return err
			}
			fmt.Fprintf(a.Out, "Added %s", count(added, "annotation"))
			if added < len(requests) {
				fmt.Fprintf(a.Out, "; passed over %s", count(len(requests)-added, "repeat"))
			}
			_, err = fmt.Fprintln(a.Out, ".")
			return err
		})
	}
	return cmd
}

func readAnnotations(a *app.App, path, author string) ([]annotate.Request, error) {
	text, err := readText(a, path, annotate.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	file, err := annotate.ParseCSV(text, author)
	if err != nil {
		return nil, app.BadInput(fmt.Errorf("%s: %w", path, err))
	}
	if file.Ignored != nil {
		tell(a, "%s: these columns are not read: %s", path, strings.Join(file.Ignored, ", "))
	}
	return file.Requests, nil
}

// requestsFor makes one request for each label. The note goes with the first.
func requestsFor(target string, labels []string, common event.Annotation) []annotate.Request {
	request := annotate.Request{Run: target, Annotation: common}
	if strings.Contains(target, "/") && common.Event == "" {
		request.Run, request.Event = "", target
	}
	if labels == nil {
		return []annotate.Request{request}
	}
	var requests []annotate.Request
	for _, label := range labels {
		name, value, _ := strings.Cut(label, "=")
		request.Label, request.Value = strings.TrimSpace(name), strings.TrimSpace(value)
		requests, request.Note = append(requests, request), ""
	}
	return requests
}
