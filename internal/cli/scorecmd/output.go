package scorecmd

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/report/tables"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
)

// present prints a result as JSON, or else its tables. CSV has room for the first table only.
func present(a *app.App, study *analysis.Study, format table.Format, result any, layout func() []table.Table) error {
	// Taking these first frees the runs, and so makes room for a long output.
	end, footnotes := endingOf(study), tables.Footnotes(study.Basis)
	runtime.GC() // or the output would grow to a heap goal that still counts them
	if format == table.JSON {
		if err := table.WriteJSON(a.Out, result); err != nil {
			return err
		}
		return end.tell(a)
	}
	all := layout()
	if format == table.CSV {
		all = all[:1]
	}
	last := &all[len(all)-1]
	last.Notes = append(last.Notes, footnotes...)
	for i, t := range all {
		if i > 0 {
			fmt.Fprintln(a.Out)
		}
		if err := t.Write(a.Out, format); err != nil {
			return err
		}
	}
	return end.tell(a)
}

// ending follows a result: the study's warnings, and an error if a planned run has no score.
type ending struct {
	warnings []string
	err      error
}

func endingOf(study *analysis.Study) ending {
	return ending{study.Basis.Warnings, unscoredError(study)}
}

func (e ending) tell(a *app.App) error {
	for _, warning := range e.warnings {
		fmt.Fprintln(a.Err, "warning:", table.OneLine(warning))
	}
	return e.err
}

// gist is the first and the last line of a reason, which for a traceback say where and what.
func gist(reason string) string {
	lines := strings.Split(strings.TrimSpace(reason), "\n")
	if len(lines) == 1 {
		return lines[0]
	}
	return lines[0] + " … " + lines[len(lines)-1]
}

func unscoredError(study *analysis.Study) error {
	unscored := study.Unscored()
	if len(unscored) == 0 {
		return nil
	}
	const mostListed, widestReason = 5, 200
	lines := []string{fmt.Sprintf("no score for %d of %d planned runs", len(unscored), study.Planned())}
	for _, run := range unscored[:min(len(unscored), mostListed)] {
		lines = append(lines, table.OneLine(fmt.Sprintf("  %s (%s on %s/%s) is %s: %s",
			run.Run, run.Agent, run.Scenario, run.Variant, run.Status, runewidth.Truncate(gist(run.Reason), widestReason, "…"))))
	}
	if len(unscored) > mostListed {
		lines = append(lines, "  fdegym score --runs lists them all")
	}
	return errors.New(strings.Join(lines, "\n"))
}
