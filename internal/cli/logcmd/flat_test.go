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

	"github.com/fdegym/fdegym/pkg/eventlog"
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
