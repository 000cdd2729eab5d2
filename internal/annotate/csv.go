package annotate

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/event"
)

// MaxFileBytes is the size of the largest CSV file.
const MaxFileBytes = 32 << 20

// Columns are the headers that a CSV file may have, in any order and case.
var Columns = []string{"run", "event", "label", "value", "note", "author"}

// File is a CSV file of annotations.
type File struct {
	Requests []Request
	// Ignored are the headers that are none of Columns.
	Ignored []string
}

// ParseCSV reads a file as spreadsheets save it: with commas, semicolons, tabs or bars, and perhaps a
// title above the header. The author is for rows that name none.
func ParseCSV(text, author string) (File, error) {
	const mostTitleLines = 20
	rest := text
	for skipped := range mostTitleLines {
		line, after, _ := strings.Cut(rest, "\n")
		for _, separator := range ",;\t|" {
			if header := headerOf(line, separator); header != nil {
				return parseRows(newReader(after, separator), header, skipped+1, author)
			}
		}
		rest = after
	}
	return File{}, errors.New("it has no header; it needs the column run or event, and label or note, and may have value and author")
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	// With tabs, trimming would swallow empty cells.
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

func headerOf(line string, separator rune) []string {
	header, _ := newReader(line, separator).Read() // a line that cannot be read is no header
	for i, name := range header {
		header[i] = strings.ToLower(strings.TrimSpace(name))
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(header, func(name string) bool { return slices.Contains(names, name) })
	}
	if has("run", "event") && has("label", "note") {
		return header
	}
	return nil
}

func parseRows(reader *csv.Reader, header []string, headerLine int, author string) (File, error) {
	var file File
	for i, name := range header {
		if !slices.Contains(Columns, name) && name != "" {
			file.Ignored = append(file.Ignored, name)
		} else if name != "" && slices.Index(header, name) < i {
			return file, &Mistake{headerLine, fmt.Errorf("there are two columns %s", name)}
		}
	}
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return file, nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return file, &Mistake{headerLine + bad.StartLine, fmt.Errorf(`%w; put the cell in quotes, and double each " in it`, bad.Err)}
		}
		line, _ := reader.FieldPos(0)
		line += headerLine
		cells := map[string]string{}
		for i, cell := range record {
			if cell = plainText(cell); i < len(header) && header[i] != "" {
				cells[header[i]] = cell
			} else if cell != "" && i > 0 { // a first column with no header numbers the rows
				return file, &Mistake{line, fmt.Errorf("the cell %q has no header; put a cell that holds %q in quotes", cell, reader.Comma)}
			}
		}
		// A sheet of all runs may be filled in for only some.
		if cells["label"]+cells["value"]+cells["note"] == "" {
			continue
		}
		file.Requests = append(file.Requests, Request{Run: cells["run"], Line: line, Annotation: event.Annotation{
			Event: cells["event"], Author: cmp.Or(cells["author"], author), Label: cells["label"], Value: cells["value"], Note: cells["note"],
		}})
	}
}

// plainText trims a cell, and takes off the apostrophe with which our own CSV guards a formula.
func plainText(cell string) string {
	cell = strings.TrimSpace(cell)
	if bare, guarded := strings.CutPrefix(cell, "'"); guarded && table.SpreadsheetText(bare) == cell {
		return bare
	}
	return cell
}
