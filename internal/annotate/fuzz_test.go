package annotate_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/internal/annotate"
)

// Each row that is read says something, and knows its line. As a cell, the same text comes back whole.
func FuzzCSV(f *testing.F) {
	for _, seed := range []string{
		"run,label,value\ne-1,failure,wrong metric\n", "My labels\n\n;Run;Note;Colour\n1;e-2;\"two\nlines\";red\n2;e-3;;\n",
		"event\tnote\tauthor\ne-1/1/adapter/2\t'=1\t\n", "run|note\n\"open", "",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := annotate.ParseCSV(text, "kim"); err == nil {
			last := 1
			for _, row := range file.Requests {
				a := row.Annotation
				if row.Line <= last || row.Line > strings.Count(text, "\n")+1 || a.Author == "" || a.Label+a.Value+a.Note == "" {
					t.Errorf("after line %d comes %+v", last, row)
				}
				last = row.Line
			}
		}
		note := "<" + strings.ReplaceAll(text, "\r", "") + ">"
		for _, separator := range ",;\t|" {
			var sheet strings.Builder
			writer := csv.NewWriter(&sheet)
			writer.Comma = separator
			if err := writer.WriteAll([][]string{{"run", "value", "note"}, {"e-1", "", note}}); err != nil {
				t.Fatal(err)
			}
			if file, err := annotate.ParseCSV(sheet.String(), "kim"); err != nil || len(file.Requests) != 1 || file.Requests[0].Note != note {
				t.Errorf("%q is read as %+v (%v)", sheet.String(), file, err)
			}
		}
	})
}
