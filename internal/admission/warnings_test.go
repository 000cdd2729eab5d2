package admission

import (
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
	"github.com/fdegym/fdegym/scenarios"
)

func TestWhatWouldQuietlyChangeACheckIsWarnedOf(t *testing.T) {
	variants := scenariotest.Text(t, "plain/variants.json")
	for want, edits := range map[string]scenariotest.Edits{
		`plain/base: right_here: unknown solution "litteral"; did you mean "literal"?`: {
			"plain/variants.json": strings.Replace(variants, `"rate"`, `"right_here": ["litteral"], "rate"`, 1),
		},
		"plain has an empty questions.jsonl": {"plain/questions.jsonl": "\n"},
	} {
		catalog, err := scenario.OpenCatalog(scenarios.Files, []string{scenariotest.Dir(t, edits)})
		if err != nil {
			t.Fatal(err)
		}
		tasks, err := catalog.Select([]string{"plain"})
		if err != nil {
			t.Fatal(err)
		}
		var report Report
		if err := report.judgeFiles(tasks); err != nil || len(report.Warnings) != 1 || !strings.HasPrefix(report.Warnings[0], want) {
			t.Errorf("got %q, %v; want %s", report.Warnings, err, want)
		}
	}
}
