// Package table prints rows as an aligned table, JSON, CSV or Markdown. In each, other people's
// text stays text: it cannot steer a terminal, run as a formula or become markup.
package table

import (
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// Column describes one field of every row.
type Column struct {
	// Key names the column in JSON and CSV, which leave it out if it is empty.
	Key string
	// Title heads it in a table and in Markdown, which leave it out if it is empty.
	Title string
	// Show writes a value that is not nil for people. Without it, the value is shown whole.
	Show func(value any) string
	// Right aligns text as numbers are.
	Right bool
}

// Columns returns columns whose key and title are the same.
func Columns(names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = Column{Key: name, Title: name}
	}
	return columns
}

// Table is rows that are all at hand. A cell is nil, text, a number, a bool, a time, a list of
// texts or a pointer to one of those.
type Table struct {
	// Title and Notes are for people: JSON and CSV leave them out.
	Title   string
	Columns []Column
	Rows    [][]any
	Notes   []string
}

// Add appends a row.
func (t *Table) Add(cells ...any) { t.Rows = append(t.Rows, cells) }

// Write prints the table. As JSON it is one object per line.
func (t Table) Write(out io.Writer, format Format) error {
	switch format {
	case JSON, CSV:
		w := NewWriter(out, format, t.Columns)
		for _, row := range t.Rows {
			if err := w.Row(row...); err != nil {
				return err
			}
		}
		return w.Close()
	case Markdown:
		return t.writeMarkdown(out)
	default:
		return t.writeText(out)
	}
}

// Shown is a table as people see it. Its text is not yet escaped for any medium.
type Shown struct {
	Titles []string
	// Right marks the columns that are aligned to the right.
	Right []bool
	Rows  [][]string
}

// Missing stands for a value that does not exist.
const Missing = "–"

// Shown formats the columns that have a title.
func (t Table) Shown() Shown {
	shown := Shown{Rows: make([][]string, len(t.Rows))}
	for c, column := range t.Columns {
		if column.Title == "" {
			continue
		}
		right := column.Right
		for r, row := range t.Rows {
			value, text := plain(row[c]), Missing
			if value != nil && column.Show != nil {
				text = column.Show(value)
			} else if value != nil {
				text = whole(value)
			}
			right = right || isNumber(value)
			shown.Rows[r] = append(shown.Rows[r], text)
		}
		shown.Titles, shown.Right = append(shown.Titles, column.Title), append(shown.Right, right)
	}
	return shown
}

// Decimals shows a float64 to a fixed number of places, and never as −0.
func Decimals(places int) func(any) string {
	return func(value any) string {
		text := strconv.FormatFloat(value.(float64), 'f', places, 64)
		if strings.Trim(text, "-0.") == "" {
			return strings.TrimPrefix(text, "-")
		}
		return text
	}
}

// plain follows pointers, and gives nil for a number that does not exist.
func plain(value any) any {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer {
		if v.IsNil() {
			return nil
		}
		return plain(v.Elem().Interface())
	}
	switch v := value.(type) {
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
		if v == 0 {
			return 0.0 // not −0
		}
	case []byte:
		return string(v)
	}
	return value
}

func isNumber(value any) bool {
	v := reflect.ValueOf(value)
	return v.CanInt() || v.CanUint() || v.CanFloat()
}

// whole writes a plain value with nothing lost.
func whole(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case time.Time:
		return v.Format(time.RFC3339Nano)
	case []string:
		return strings.Join(v, "; ")
	}
	return fmt.Sprint(value)
}
