package scorecmd

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/outfile"
	"github.com/fdegym/fdegym/internal/report"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

func reportCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [EXP...]",
		Short: "Write scores and analyses as one HTML file",
		Long: `Write the scores, a sweep and every analysis as one HTML file with charts. It needs no network
and runs no script. The facts and questions of private scenarios stay out unless asked for.`,
		Example: "  fdegym report pilot -o pilot.html",
	}
	var page report.Report
	flags := addStudyFlags(cmd)
	path := cmd.Flags().StringP("output", "o", "report.html", "the `file` to write, or - for standard output")
	vary := cmd.Flags().String("vary", defaultSweep, "the weight to sweep, as `key=from:to:step`")
	cmd.Flags().StringVar(&page.Title, "title", "", "the page's `heading` (default the experiments' names)")
	cmd.Flags().BoolVar(&page.Private, "include-private", false, "include the facts and questions of private scenarios")
	cmd.RunE = func(cmd *cobra.Command, experiments []string) (err error) {
		if page.Vary, err = parseGrid(*vary); err != nil {
			return err
		}
		if !page.Vary[0].Numeric() {
			return app.BadInput(fmt.Errorf("--vary %s: a chart needs a weight that is a number", *vary))
		}
		return flags.with(cmd.Context(), a, experiments, func(study *analysis.Study, log eventlog.Reader) error {
			page.Study, page.Log, page.Title = study, log, cmp.Or(page.Title, defaultTitle(study.Basis.Experiments))
			var html bytes.Buffer
			if err := page.Write(cmd.Context(), &html); err != nil {
				return err
			}
			if err := save(a, *path, html.Bytes()); err != nil {
				return err
			}
			return endingOf(study).tell(a)
		})
	}
	return cmd
}

func defaultTitle(experiments []string) string {
	if len(experiments) > 3 {
		return fmt.Sprint(len(experiments), " experiments")
	}
	return strings.Join(experiments, ", ")
}

func save(a *app.App, path string, content []byte) error {
	if path == "-" {
		_, err := a.Out.Write(content)
		return err
	}
	var files outfile.Set
	defer files.Discard()
	file, err := files.Create(path)
	if err != nil {
		return err
	}
	if _, err := file.Write(content); err != nil {
		return err
	}
	if err := files.Keep(); err != nil {
		return err
	}
	fmt.Fprintln(a.Err, "wrote", table.OneLine(path))
	return nil
}
