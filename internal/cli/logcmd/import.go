package logcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/archive"
	"github.com/fdegym/fdegym/internal/archive/official"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/scenarios"
)

func importCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import PATH",
		Short: "Read an archive, or the official harness's runs, into the log",
		Long: `Read an archive from fdegym export into the log: plain, gzip, zstd or bzip2, or - for standard
input. Or read a run folder of the official harness, or a folder of them. Importing twice changes
nothing. Of damaged input, the whole runs are imported, the rest are named, and the exit status is 1.`,
		Example: "  fdegym import laptop.jsonl.zst\n  fdegym import ~/.fdegym-runs --name paper --scenarios cases",
		Args:    cobra.ExactArgs(1),
	}
	var options official.Options
	flags := cmd.Flags()
	flags.StringVar(&options.Experiment, "name", "", "the `experiment` for official runs (default: the folder's name)")
	flags.StringVarP(&options.Agent, "agent", "a", "", "the `label` for official runs' agents (default: their own)")
	cases := flags.StringArray("scenarios", nil, "a `folder` with the official runs' cases, for rates and key facts (repeatable)")
	asJSON := flags.Bool("json", false, "print the report as one object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		read, err := chooseImport(a, args[0], options, *cases)
		if err != nil {
			return app.BadInput(err)
		}
		return withLog(cmd.Context(), a, eventlog.Filter{}, func(log eventlog.Log) error {
			report, err := read(cmd.Context(), log)
			if errors.Is(err, archive.ErrNotAnArchive) || errors.Is(err, official.ErrNoRuns) {
				return app.BadInput(fmt.Errorf("%s: %w", args[0], err))
			} else if err != nil {
				return fmt.Errorf("%w; importing again takes up where this stopped", err)
			}
			return printReport(a, report, *asJSON)
		})
	}
	return cmd
}

type importFunc func(context.Context, eventlog.Log) (archive.Report, error)

func chooseImport(a *app.App, path string, options official.Options, cases []string) (importFunc, error) {
	info, err := os.Stat(path)
	if path != "-" && err != nil {
		return nil, err
	}
	if path != "-" && info.IsDir() {
		absolute, err := filepath.Abs(path)
		options.Experiment = cmp.Or(options.Experiment, strings.TrimLeft(filepath.Base(absolute), "./"), "official")
		if err == nil && cases != nil {
			options.Cases, err = scenario.OpenCatalog(scenarios.Files, cases)
		}
		return func(ctx context.Context, log eventlog.Log) (archive.Report, error) {
			return official.Import(ctx, path, log, options)
		}, err
	}
	if options != (official.Options{}) || cases != nil {
		return nil, errors.New("--name, --agent and --scenarios are for the official harness's folders; an archive names its own")
	}
	return func(ctx context.Context, log eventlog.Log) (archive.Report, error) {
		if path == "-" {
			return archive.Read(ctx, a.In, log)
		}
		file, err := os.Open(path)
		if err != nil {
			return archive.Report{}, err
		}
		defer file.Close()
		return archive.Read(ctx, file, log)
	}, nil
}

func printReport(a *app.App, report archive.Report, asJSON bool) (err error) {
	if asJSON {
		// Empty lists, not nulls.
		report.Experiments, report.Refused = append([]string{}, report.Experiments...), append([]archive.Refusal{}, report.Refused...)
		report.Damage, report.Notes = append([]string{}, report.Damage...), append([]string{}, report.Notes...)
		err = table.WriteJSON(a.Out, report)
	} else {
		summary := fmt.Sprintf("Imported %s (%s, %s)", count(report.Runs, "run"), count(report.Events, "event"), count(report.Blobs, "blob"))
		if report.Experiments != nil {
			summary += " of " + strings.Join(report.Experiments, ", ")
		}
		if report.Present > 0 {
			summary += fmt.Sprintf("; the log had %d already", report.Present)
		}
		_, err = fmt.Fprintln(a.Out, table.OneLine(summary)+".")
		var refusals []string
		for _, refusal := range report.Refused {
			refusals = append(refusals, "not imported: "+refusal.Run+": "+refusal.Reason)
		}
		for _, lines := range [][]string{report.Notes, report.Damage, refusals} {
			tellSome(a, lines, "--json")
		}
	}
	switch {
	case err != nil:
		return err
	case len(report.Refused) > 0:
		return fmt.Errorf("%d could not be imported", len(report.Refused))
	case len(report.Damage) > 0:
		return errors.New("the archive is damaged")
	}
	return nil
}
