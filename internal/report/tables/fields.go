// Package tables lays out the results of analyses as tables, for the terminal and the report alike.
package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/stats"
)

// cell is a value with the column that it belongs in, so that a row is described in one place.
type cell struct {
	column table.Column
	value  any
}

// build lays out rows. It takes the columns from a zero row, so cells must not depend on values.
func build[T any](rows []T, cells func(T) [][]cell, notes ...string) table.Table {
	var zero T
	t := table.Table{Notes: notes}
	for _, c := range slices.Concat(cells(zero)...) {
		t.Columns = append(t.Columns, c.column)
	}
	for _, row := range rows {
		values := make([]any, 0, len(t.Columns))
		for _, c := range slices.Concat(cells(row)...) {
			values = append(values, c.value)
		}
		t.Add(values...)
	}
	return t
}

func shown(key, title string, value any, show func(any) string) []cell {
	return []cell{{table.Column{Key: key, Title: title, Show: show, Right: show != nil}, value}}
}

func plain(key, title string, value any) []cell { return shown(key, title, value, nil) }

// Points shows a score.
var Points = table.Decimals(3)

func points(key, title string, value any) []cell { return shown(key, title, value, Points) }

func decimal(key, title string, value any, places int) []cell {
	return shown(key, title, value, table.Decimals(places))
}

// Signed shows a difference of scores.
func Signed(value any) string {
	text := Points(value)
	if strings.HasPrefix(text, "-") || text == Points(0.0) {
		return text
	}
	return "+" + text
}

func signed(key, title string, value any) []cell { return shown(key, title, value, Signed) }

// Percent shows a share.
func Percent(value any) string { return table.Decimals(0)(100*value.(float64)) + "%" }

func percent(key, title string, value any) []cell { return shown(key, title, value, Percent) }

// Range shows an interval.
func Range(value any) string {
	ends := value.(stats.Interval)
	return "[" + Points(ends[0]) + ", " + Points(ends[1]) + "]"
}

// interval is one column for people and two for programs. People are not shown one of a single
// task or scenario, which would look like certainty.
func interval(key string, ends *stats.Interval, units int) []cell {
	var low, high *float64
	if ends != nil {
		low, high = &ends[0], &ends[1]
	}
	if units < 2 {
		ends = nil
	}
	return slices.Concat(shown("", "95% interval", ends, Range), plain(key+"_low", "", low), plain(key+"_high", "", high))
}

// chance is a share of resamples. As with an interval, people are not shown that of a single unit.
func chance(key, title string, share *float64, units int) []cell {
	exact := plain(key, "", share)
	if units < 2 {
		share = nil
	}
	return append(percent("", title, share), exact...)
}

// outOf is one column for people, and the part alone for programs.
func outOf(key, title string, part, whole int) []cell {
	text := shown("", title, fmt.Sprintf("%d/%d", part, whole), func(value any) string { return value.(string) })
	return append(text, plain(key, "", part)...)
}

func when(condition bool, cells ...[]cell) []cell {
	if !condition {
		return nil
	}
	return slices.Concat(cells...)
}

func subject(s analysis.Subject) []cell {
	return slices.Concat(plain("agent", "agent", s.Agent), plain("level", "level", s.Level))
}

// Marks lists what must be said beside a subject's name.
func Marks(s analysis.Subject) []string {
	var marks []string
	for _, mark := range []struct {
		applies bool
		text    string
	}{
		{s.Incomplete, "incomplete"},
		{s.Reference, "reference"},
		{s.Outside, "outside"},
		{s.Person, "person"},
		{s.Practice, "practice"},
		{s.Unsandboxed, "no sandbox"},
		{s.DiscloseCosts == event.DiscloseHint, "cost hint"},
		{s.DiscloseCosts == event.DisclosePrices, "prices shown"},
		{s.DiscloseCosts == analysis.MixedDisclosure, "mixed disclosure"},
	} {
		if mark.applies {
			marks = append(marks, mark.text)
		}
	}
	return marks
}

func marks(s analysis.Subject) []cell {
	return plain("marks", marksTitle, strings.Join(Marks(s), ", "))
}

const marksTitle = "note"

// coverage ends the row of every mean.
func coverage(s analysis.Subject) []cell {
	return slices.Concat(outOf("scored", "scored", s.Scored, s.Planned), plain("planned", "", s.Planned), marks(s))
}

// markNotes are for a table that has no row on which to mark the subjects.
func markNotes(subjects ...analysis.Subject) []string {
	var notes []string
	for _, s := range subjects {
		if marks := Marks(s); len(marks) > 0 {
			notes = append(notes, fmt.Sprintf("%s at %s: %s; %d/%d scored.", s.Agent, s.Level, strings.Join(marks, ", "), s.Scored, s.Planned))
		}
	}
	return notes
}

var markMeanings = [][2]string{
	{"incomplete", "some planned runs have no score, so it is not ranked."},
	{"reference", "knows the answers, so it is no contestant."},
	{"outside", "worked from beyond the sandbox, where nothing kept it from the answers."},
	{"person", "a person at the workbench."},
	{"practice", "had met these scenarios before, so is not ranked."},
	{"no sandbox", "ran with --sandbox none, so nothing kept it from the answers."},
	{"cost hint", "ran with --disclose-costs hint, so its brief said that contact has a cost."},
	{"prices shown", "ran with --disclose-costs prices, so its brief listed what contact costs."},
	{"mixed disclosure", "pools runs with different --disclose-costs; score --by disclose_costs parts them."},
}

// explained adds a note for each mark in the table, and hides their column if there are none.
func explained(t table.Table) table.Table {
	c := slices.IndexFunc(t.Columns, func(column table.Column) bool { return column.Key == "marks" })
	t.Columns[c].Title = ""
	for _, meaning := range markMeanings {
		if slices.ContainsFunc(t.Rows, func(row []any) bool { return strings.Contains(row[c].(string), meaning[0]) }) {
			t.Columns[c].Title = marksTitle
			t.Notes = append(t.Notes, meaning[0]+": "+meaning[1])
		}
	}
	return t
}

// Footnotes say what sets a result apart from the benchmark's own figures.
func Footnotes(basis analysis.Basis) []string {
	var notes []string
	if len(basis.Weights.Changes()) > 0 {
		notes = append(notes, fmt.Sprintf("Weights: %s. They reprice what the agents did; an agent that faced them might have acted otherwise.", basis.Weights))
	}
	if basis.Grades != results.GradesOriginal {
		notes = append(notes, "Grades: "+basis.Grades+".")
	}
	if basis.Unit != analysis.Tasks {
		notes = append(notes, "Intervals resample whole "+basis.Unit+".")
	}
	if basis.Common {
		notes = append(notes, "Only the tasks that all agents of a level completed are counted.")
	}
	return notes
}
