package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// Writer prints rows as they come. JSON and CSV take constant memory; the other formats hold the
// rows until Close, to align them.
type Writer struct {
	out    *bufio.Writer
	format Format
	table  Table
	csv    *csv.Writer
}

// NewWriter begins a table. The caller closes it.
func NewWriter(out io.Writer, format Format, columns []Column) *Writer {
	w := &Writer{out: bufio.NewWriter(out), format: format, table: Table{Columns: columns}}
	if format == CSV {
		w.csv = csv.NewWriter(w.out)
		keys := make([]any, len(columns))
		for c, column := range columns {
			keys[c] = column.Key
		}
		_ = w.csvRow(keys) // a failed write is kept for Close
	}
	return w
}

// Row takes one cell for each column. The caller may reuse the slice.
func (w *Writer) Row(cells ...any) error {
	switch w.format {
	case CSV:
		return w.csvRow(cells)
	case JSON:
		return w.jsonRow(cells)
	default:
		w.table.Add(slices.Clone(cells)...)
		return nil
	}
}

// Close prints what is held back.
func (w *Writer) Close() error {
	if w.format == CSV {
		w.csv.Flush()
	} else if w.format != JSON {
		if err := w.table.Write(w.out, w.format); err != nil {
			return err
		}
	}
	return w.out.Flush()
}

func (w *Writer) csvRow(cells []any) error {
	var record []string
	for c, column := range w.table.Columns {
		if column.Key == "" {
			continue
		}
		value := plain(cells[c])
		if isNumber(value) {
			record = append(record, whole(value))
		} else {
			record = append(record, SpreadsheetText(whole(value)))
		}
	}
	return w.csv.Write(record)
}

// SpreadsheetText makes text safe for a CSV cell: an apostrophe goes before what would be a formula.
func SpreadsheetText(text string) string {
	text = userinput.Printable(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}

func (w *Writer) jsonRow(cells []any) error {
	var fields [][]byte
	for c, column := range w.table.Columns {
		if column.Key == "" {
			continue
		}
		key, _ := event.Marshal(column.Key) // strings always encode
		value, err := event.Marshal(plain(cells[c]))
		if err != nil {
			return fmt.Errorf("column %s: %w", column.Key, err)
		}
		fields = append(fields, slices.Concat(key, []byte(":"), value))
	}
	return writeEscaped(w.out, slices.Concat([]byte("{"), bytes.Join(fields, []byte(",")), []byte("}\n")))
}

// WriteJSON prints one indented value.
func WriteJSON(out io.Writer, value any) error { return writeJSON(out, value, "  ") }

// WriteJSONLine prints one value on one line.
func WriteJSONLine(out io.Writer, value any) error { return writeJSON(out, value, "") }

func writeJSON(out io.Writer, value any, indent string) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return writeEscaped(out, encoded.Bytes())
}

// writeEscaped spells out the control characters that JSON allows in a string and a terminal obeys.
func writeEscaped(out io.Writer, encoded []byte) error {
	obeyed := func(r rune) bool {
		return r >= 0x7f && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
	}
	if bytes.ContainsFunc(encoded, obeyed) {
		var escaped bytes.Buffer
		for _, r := range string(encoded) {
			if obeyed(r) {
				fmt.Fprintf(&escaped, `\u%04x`, r)
			} else {
				escaped.WriteRune(r)
			}
		}
		encoded = escaped.Bytes()
	}
	_, err := out.Write(encoded)
	return err
}
