package logcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/archive"
	"github.com/fdegym/fdegym/internal/archive/atif"
	"github.com/fdegym/fdegym/internal/archive/flat"
	"github.com/fdegym/fdegym/internal/cli/scorecmd"
	"github.com/fdegym/fdegym/internal/outfile"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

var (
	exportFormats = []string{"jsonl", "csv", "parquet", "atif"}
	flatFormats   = map[string]flat.Format{"csv": flat.CSV, "parquet": flat.Parquet}
)

// exporter is one export command.
type exporter struct {
	trace.Export
	format, path string
	grades       string
	views        []string
	weights      score.Weights
	files        outputs
}

func exportCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [EXP…] -o PATH",
		Short: "Write the log out as an archive, CSV, Parquet or ATIF",
		Long: `Write experiments, or the whole log, in one of these formats:

  jsonl          a complete archive for fdegym import, with deliveries, scenarios and their answers.
                 A PATH that ends in .gz or .zst is compressed.
  csv, parquet   a folder with a file for each view; or, if PATH ends in .csv or .parquet, the
                 events view or the one that --view names. runs has the scores too.
  atif           a folder with a trajectory for each run; or one --run, if PATH ends in .json.

PATH may be - for standard output. Private scenarios are left out unless you ask for them.`,
		Example: "  fdegym export -o laptop.jsonl.zst\n  fdegym export demo --format parquet -o tables\n  fdegym export --view runs -o runs.csv",
	}
	x, flags := &exporter{}, cmd.Flags()
	flags.StringVarP(&x.path, "output", "o", "", "the file or folder to write, as a `path`")
	flags.StringVar(&x.format, "format", "", strings.Join(exportFormats, ", ")+" (default: by the path's ending, else jsonl)")
	flags.StringSliceVar(&x.views, "view", nil, "for csv and parquet, only these `views`: "+strings.Join(eventlog.Views, ", "))
	flags.StringArrayVar(&x.Runs, "run", nil, "export only the run with this `id` (repeatable)")
	flags.BoolVar(&x.WithPrivate, "include-private", false, "include private scenarios and their runs")
	flags.StringVar(&x.grades, "grades", results.GradesOriginal, "`which` grades give the scores: original, latest or a scenario hash")
	weights := scorecmd.WeightFlags(cmd)
	_ = cmd.MarkFlagRequired("output")
	app.Complete(cmd, "format", exportFormats)
	app.Complete(cmd, "view", eventlog.Views)
	cmd.RunE = func(cmd *cobra.Command, experiments []string) (err error) {
		x.Experiments, x.files.stdout = experiments, a.Out
		if x.weights, err = weights(); err != nil {
			return err
		}
		if err := x.checkFlags(); err != nil {
			return app.BadInput(err)
		}
		return withLog(cmd.Context(), a, eventlog.Filter{Experiments: experiments, Runs: x.Runs}, func(log eventlog.Log) error {
			x.Log = log
			if err := x.ChooseGrades(cmd.Context(), x.grades); errors.Is(err, results.ErrGrades) {
				return app.BadInput(err)
			} else if err != nil {
				return err
			}
			defer x.files.discard()
			if err := x.write(cmd.Context()); err != nil {
				return err
			}
			if err := x.files.keep(); err != nil {
				return err
			}
			return x.report(a)
		})
	}
	return cmd
}

// named is the format that the path's ending stands for, if any.
func (x *exporter) named() string {
	return map[string]string{".jsonl": "jsonl", ".gz": "jsonl", ".zst": "jsonl", ".csv": "csv", ".parquet": "parquet", ".json": "atif"}[strings.ToLower(filepath.Ext(x.path))]
}

func (x *exporter) toOneFile() bool {
	return x.path == "-" || x.named() != "" || outfile.IsDevice(x.path)
}

func (x *exporter) checkFlags() error {
	x.format = cmp.Or(strings.ToLower(x.format), x.named(), "jsonl")
	if err := errors.Join(app.Among("format", []string{x.format}, exportFormats), app.Among("view", x.views, eventlog.Views)); err != nil {
		return err
	}
	x.views = slices.Compact(slices.Sorted(slices.Values(x.views)))
	switch {
	case x.path == "":
		return errors.New("-o needs a path")
	case x.named() != "" && x.named() != x.format && (x.format != "jsonl" || x.named() != "atif"):
		return fmt.Errorf("the ending of %s does not fit --format %s", x.path, x.format)
	case x.views != nil && flatFormats[x.format] == nil:
		return errors.New("--view is for csv and parquet")
	case x.format == "jsonl" && !strings.EqualFold(x.grades, results.GradesOriginal):
		return errors.New("--grades is for csv, parquet and atif; an archive holds every grade")
	case len(x.views) > 1 && x.toOneFile():
		return errors.New("one file holds one view; give a folder to -o")
	case x.format == "atif" && x.toOneFile() && len(x.Runs) != 1:
		return errors.New("one ATIF file holds one run; name it with --run, or give a folder to -o")
	}
	return nil
}

func (x *exporter) write(ctx context.Context) error {
	switch x.format {
	case "jsonl":
		out, err := x.files.create(x.path)
		if err != nil {
			return err
		}
		return archive.Compress(out, x.path, func(out io.Writer) error { return archive.Write(ctx, out, &x.Export) })
	case "atif":
		return x.writeTrajectories(ctx)
	}
	if x.views == nil && x.toOneFile() {
		x.views = []string{"events"}
	} else if x.views == nil {
		x.views = eventlog.Views
	}
	outs := map[string]io.Writer{}
	for _, view := range x.views {
		var err error
		if outs[view], err = x.files.create(x.pathOf(view + "." + x.format)); err != nil {
			return err
		}
	}
	return flat.Write(ctx, outs, flatFormats[x.format], &x.Export, x.weights)
}

func (x *exporter) pathOf(name string) string {
	if x.toOneFile() {
		return x.path
	}
	// An imported run's id could be anything.
	return filepath.Join(x.path, url.PathEscape(name))
}

func (x *exporter) writeTrajectories(ctx context.Context) error {
	written := 0
	for t, err := range x.Traces(ctx) {
		var trajectory *atif.Trajectory
		if err == nil {
			trajectory, err = atif.Of(ctx, &x.Export, t, x.weights)
		}
		if err != nil {
			return err
		}
		if trajectory == nil {
			continue
		}
		out, err := x.files.create(x.pathOf(t.Run + ".json"))
		if err == nil {
			err = table.WriteJSON(out, trajectory)
		}
		if err == nil {
			err = x.files.keep()
		}
		if written++; err != nil {
			return err
		}
	}
	x.Exported = written
	return nil
}

func (x *exporter) report(a *app.App) error {
	what := x.format
	if len(x.views) == 1 {
		what += ", view " + x.views[0]
	}
	tell(a, "Exported %s to %s (%s).", count(x.Exported, "run"), x.path, what)
	if x.Private > 0 {
		tell(a, "Left out %s of private scenarios; --include-private includes them.", count(x.Private, "run"))
	}
	for _, hash := range x.SharedData {
		tell(a, "%s", archive.WithoutSharedData(hash))
	}
	if x.Withheld > 0 {
		tell(a, "Left out %s on which an outside agent is still at work.", count(x.Withheld, "run"))
	}
	if x.Problems == nil {
		return nil
	}
	var lines []string
	for _, problem := range x.Problems {
		lines = append(lines, problem.String())
	}
	tellSome(a, lines, "fdegym verify")
	if x.format == "jsonl" {
		return errors.New("the log is damaged; the archive holds what is there, and import will leave out each run with an altered event or a seal that does not hold")
	}
	return errors.New("the log is damaged; the export holds what is there")
}
