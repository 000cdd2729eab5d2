package casecmd

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fdegym/fdegym/internal/admission"
	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/userinput"
)

func validateCommand(a *app.App) *cobra.Command {
	request := planner.Defaults()
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "validate [TASK…]",
		Short: "Check that scenarios are sound enough to be admitted",
		Long: `Check that scenarios are sound enough to be admitted.

Every solution of a case is applied and graded, and its uplift held to a bound: the oracle must
win, and the literal request, the shortcuts and the bypasses must not. The walkthrough must get
every key fact at a fair price. Two builds must be alike and hold nothing that is held out, and the
offline router must place the case's own questions. The log is not touched.`,
		ValidArgsFunction: app.CompleteTasks,
	}
	flags := cmd.Flags()
	app.ScenariosFlag(cmd, &request.Scenarios)
	flags.Int64SliceVar(&request.WorldSeeds, "world-seed", request.WorldSeeds, "`seeds` of the worlds to check")
	flags.IntVarP(&request.Parallel, "parallel", "n", runtime.NumCPU()+1, "checks at once")
	flags.StringVar(&request.RouterModel, "router-model", "", "`model` that routes the walkthrough's questions (default: the offline router)")
	flags.StringVar(&request.CaseModel, "case-model", "", "`model` behind the customer's gateway and case code (default $FDEGYM_MODEL)")
	flags.StringVar(&request.Sandbox, "sandbox", request.Sandbox, "auto, bwrap, landlock, or none to run solutions unconfined")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, patterns []string) error {
		request.Tasks, request.CaseModel = patterns, cmp.Or(request.CaseModel, a.Settings.CaseModel)
		var reports []*admission.Report
		checks, failed := 0, 0
		err := admission.Run(cmd.Context(), a, request, func(report *admission.Report) error {
			reports, checks, failed = append(reports, report), checks+len(report.Checks), failed+len(report.Failures())
			if asJSON {
				return nil
			}
			return printReport(a.Out, report, len(request.WorldSeeds) > 1)
		})
		switch {
		case err != nil:
			return err
		case asJSON:
			err = table.WriteJSON(a.Out, map[string]any{"passed": failed == 0, "scenarios": reports})
		case failed == 0:
			fmt.Fprintf(a.Out, "All %d checks passed.\n", checks)
		}
		if failed > 0 {
			return fmt.Errorf("%d of %d checks failed", failed, checks)
		}
		return err
	}
	return cmd
}

// printReport prints a table with a row for each check and a column for each variant.
func printReport(out io.Writer, report *admission.Report, manySeeds bool) error {
	const whole = "(all)"
	type place struct{ row, column string }
	var rows, columns []string
	cells, seeds := map[place]string{}, map[string][]int64{}
	for _, check := range report.Checks {
		at := place{check.Name, cmp.Or(check.Variant, whole)}
		if manySeeds && check.WorldSeed != nil {
			at.row = fmt.Sprintf("seed %d  %s", *check.WorldSeed, at.row)
			seeds[at.row] = []int64{*check.WorldSeed}
		}
		if !slices.Contains(rows, at.row) {
			rows = append(rows, at.row)
		}
		if !slices.Contains(columns, at.column) && at.column != whole {
			columns = append(columns, at.column)
		}
		cells[at] = cell(check)
	}
	slices.SortStableFunc(rows, func(a, b string) int { return slices.Compare(seeds[a], seeds[b]) })
	grid := table.Table{Columns: []table.Column{{Title: report.Scenario}}}
	columns = append(columns, whole)
	for _, column := range columns {
		grid.Columns = append(grid.Columns, table.Column{Title: column, Right: true})
	}
	for _, row := range rows {
		line := []any{row}
		for _, column := range columns {
			line = append(line, cells[place{row, column}])
		}
		grid.Add(line...)
	}
	if err := grid.Write(out, table.Text); err != nil {
		return err
	}
	for _, warning := range report.Warnings {
		fmt.Fprintln(out, "warning:", userinput.Printable(warning))
	}
	printFailures(out, report.Failures())
	_, err := fmt.Fprintln(out)
	return err
}

func cell(check admission.Check) string {
	text := "ok"
	if check.Value != nil {
		text = table.Decimals(2)(*check.Value)
	}
	switch {
	case check.Verdict == admission.Reported:
		return "(" + text + ")"
	case check.Verdict == admission.Failed && check.Value == nil:
		return "FAIL"
	case check.Verdict == admission.Failed:
		return "FAIL " + text
	}
	return text
}

// printFailures gives a long note, such as a traceback, only once.
func printFailures(out io.Writer, failures []admission.Check) {
	told := map[string]bool{}
	for _, check := range failures {
		line := "FAIL " + strings.TrimSuffix(check.Scenario+"/"+check.Variant, "/")
		if check.WorldSeed != nil {
			line += fmt.Sprint(", seed ", *check.WorldSeed)
		}
		if line += ", " + check.Name; check.Value != nil {
			line += fmt.Sprintf(": %.4g, but must be %s", *check.Value, check.Bound)
		}
		if _, rest, long := strings.Cut(check.Note, "\n"); long && told[rest] {
			line += ": as above"
		} else if told[rest] = true; check.Note != "" {
			line += ": " + check.Note
		}
		fmt.Fprintln(out, userinput.Printable(line))
	}
}
