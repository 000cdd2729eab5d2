// Package logcmd holds the commands that query, annotate, move and check the log.
package logcmd

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// Commands returns the group's commands.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{
		queryCommand(a), searchCommand(a), annotateCommand(a), exportCommand(a), importCommand(a), verifyCommand(a),
	}
}

// withLog uses the log, once it is clear that it holds the experiments and runs that were named.
func withLog(ctx context.Context, a *app.App, named eventlog.Filter, use func(eventlog.Log) error) error {
	log, err := a.OpenLog(ctx)
	if err != nil {
		return err
	}
	defer log.Close()
	if err := app.RequireHeld(ctx, log, named); err != nil {
		return err
	}
	return use(log)
}

// tell writes a line for people, apart from the results.
func tell(a *app.App, format string, args ...any) {
	fmt.Fprintln(a.Err, table.OneLine(fmt.Sprintf(format, args...)))
}

// tellSome lists faults, but not so many that the first scroll away.
func tellSome(a *app.App, lines []string, forAll string) {
	const most = 50
	for _, line := range lines[:min(len(lines), most)] {
		tell(a, "%s", line)
	}
	if len(lines) > most {
		tell(a, "and %d more; %s lists all", len(lines)-most, forAll)
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// readText reads a file, or standard input for -.
func readText(a *app.App, path string, limit int64) (string, error) {
	if path != "-" {
		text, err := userinput.ReadText(path, limit)
		return text, app.BadInput(err)
	}
	raw, err := io.ReadAll(io.LimitReader(a.In, limit+1))
	if err != nil {
		return "", err
	}
	if int64(len(raw)) > limit {
		return "", app.BadInput(fmt.Errorf("standard input is larger than the limit of %d KiB", limit>>10))
	}
	text, err := userinput.Text(raw)
	return text, app.BadInput(err)
}
