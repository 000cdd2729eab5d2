package logcmd_test

import (
	"encoding/csv"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

func records(t *testing.T, text string) [][]string {
	t.Helper()
	all, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	check(t, err)
	return all
}

// The views are written three times: in two dialects of SQL and in Go. The docs are a fourth.
func TestExportedTablesAndTheDocsMatchTheViews(t *testing.T) {
	manual := read(t, "../../../docs/log.md")
	inBothStores(t, func(t *testing.T, s store) {
		folder := temp(t, "tables")
		s.with(sample()).out("export", "--format=csv", "-o", folder)
		for _, view := range eventlog.Views {
			queried, flat := records(t, s.csv("SELECT * FROM "+view)), records(t, read(t, folder, view+".csv"))
			documented := regexp.MustCompile("(?m)^\\| `" + view + "` \\|.*$").FindString(manual)
			for _, column := range queried[0] {
				contains(t, documented, "`"+column+"`")
			}
			lines := func(table [][]string) string {
				var lines []string
				for _, record := range table {
					lines = append(lines, strings.Join(record[:min(len(queried[0]), len(flat[0]))], "|"))
				}
				return strings.ReplaceAll(strings.Join(slices.Sorted(slices.Values(lines)), "\n"), ".000000Z", "Z")
			}
			equal(t, lines(queried), lines(flat))
			if len(flat) < 2 {
				t.Errorf("the sample has no %s", view)
			}
		}
	})
}

func TestExportedRunsHaveTheirScores(t *testing.T) {
	s := inSQLite(t).with(sample())
	scores := func(flags ...string) (text string) {
		for _, record := range records(t, s.out(append([]string{"export", "--format=csv", "--view=runs", "-o", "-"}, flags...)...)) {
			text += strings.Join(record[len(record)-4:], " ") + "|"
		}
		return text
	}
	equal(t, "uplift contact_cost score resolved|0.9 0.15 0.75 0|1 0.05 0.95 1|0 0.04 -0.04 0|-3 0.05 -3.05 0|   |   |", scores())
	contains(t, scores("--set", "contact=0"), "|0.9 0 0.9 1|")
}

// runColumns returns some columns of the exported runs, a run to a line.
func runColumns(t *testing.T, s store, columns string, flags ...string) string {
	t.Helper()
	all := records(t, s.out(append([]string{"export", "--format=csv", "--view=runs", "-o", "-"}, flags...)...))
	var lines []string
	for _, record := range all[1:] {
		var cells []string
		for column := range strings.FieldsSeq(columns) {
			cells = append(cells, record[slices.Index(all[0], column)])
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, "\n")
}

func TestExportScoresUnderTheChosenGrades(t *testing.T) {
	b, second := resultstest.New("e"), event.Hash([]byte("second"))
	b.Run(ann).Score(0.5, "paid twice").
		Grade(event.Graded{KPI: 170, Baseline: 100, Reference: 200, ScenarioHash: second}).
		Grade(event.Graded{KPI: 190, Baseline: 100, Reference: 200, ScenarioHash: event.Hash([]byte("third"))})
	b.Run(ann).Score(0.2)
	b.Run(resultstest.Spec("ann", "yard/base", "L3")).Score(0.3)
	s := inSQLite(t).with(b)
	for grades, want := range map[string]struct{ rows, notes string }{
		"original": {"scored,150,1,0\nscored,120,0,0.2\nscored,130,0,0.3", "score 0,"},
		"latest":   {"scored,190,0,0.9\nscored,120,0,0.2\nscored,130,0,0.3", "score 0.9,"},
		second[:6]: {"scored,170,0,0.7\npending,,0,\nscored,130,0,0.3", "score 0.7,"},
	} {
		equal(t, want.rows, runColumns(t, s, "status kpi incidents score", "--grades", grades))
		contains(t, s.out("export", "--format=atif", "--run=e-1", "-o", "-", "--grades", grades), want.notes)
	}
}

func TestRunsOfOneLabelUnderDifferentConditionsCanBeToldApart(t *testing.T) {
	b, told := resultstest.New("e"), ann
	told.Conditions = event.Conditions{DiscloseCosts: "prices", RouterModel: "test/router", CaseModel: "test/case"}
	b.Run(ann).Score(1)
	b.Run(told).Score(1)
	inBothStores(t, func(t *testing.T, s store) {
		const want = ",,\nprices,test/router,test/case"
		contains(t, s.with(b).csv("SELECT disclose_costs, router_model, case_model FROM runs ORDER BY run"), want)
		equal(t, want, runColumns(t, s, "disclose_costs router_model case_model"))
		plain, other, _ := strings.Cut(runColumns(t, s, "config"), "\n")
		if plain == other {
			t.Errorf("both have the config %q", plain)
		}
		contains(t, s.scores(), "ann#"+plain, "ann#"+other)
	})
}

func TestNoCellIsAFormulaOrAnEscapeSequence(t *testing.T) {
	s := inSQLite(t).with(awkward())
	for _, text := range []string{exported(t, s, "--format=csv"), s.csv("SELECT text, reply FROM contacts")} {
		contains(t, text, "'=HYPERLINK(1)", "'@cmd", `\x1b[31mred`)
		lacks(t, text, ",=", ",@", "\n=", "\x1b", "\x00", "\xff")
	}
	for _, format := range []string{"table", "markdown", "json"} {
		shown := s.out("query", "SELECT reply FROM contacts", "--format", format) + s.out("search", "31mred", "--format", format)
		contains(t, shown, "31mred")
		lacks(t, shown, "\x1b")
	}
}

func TestParquetHoldsSpilledTextWhole(t *testing.T) {
	folder := temp(t, "tables")
	inSQLite(t).with(awkward()).out("export", "--format=parquet", "-o", folder)
	calls, err := parquet.ReadFile[struct {
		At     time.Time `parquet:"at,timestamp(microsecond)"`
		Output string    `parquet:"output"`
	}](filepath.Join(folder, "tool_calls.parquet"))
	check(t, err)
	equal(t, "\ufffd\ufffd\x00 then half an emoji \ufffd\ufffd", calls[0].Output)
	if len(calls[1].Output) != 1_200_000+len("the very end") || calls[1].At.UTC().Format(time.DateTime) != "2026-01-05 09:00:07" {
		t.Errorf("the long output has %d bytes, at %v", len(calls[1].Output), calls[1].At)
	}
}
