// Package flat exports the log's views as CSV or Parquet.
package flat

import (
	"context"
	"errors"
	"io"
	"reflect"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/version"
)

// Format makes the writer of one view, given its kind of row.
type Format func(out io.Writer, row any) Writer

// Writer takes the rows of one view.
type Writer interface {
	Write(row any) error
	Close() error
}

// Write streams views, each to its own output, in one pass over the export. Spilled fields are
// whole again, and runs has each run's score under the weights and the chosen grades.
func Write(ctx context.Context, outputs map[string]io.Writer, format Format, export *trace.Export, weights score.Weights) error {
	writers := map[reflect.Type]Writer{}
	for view, out := range outputs {
		writers[reflect.TypeOf(rowTypes[view])] = format(out, rowTypes[view])
	}
	write := func(rows ...any) (err error) {
		for _, row := range rows {
			if w := writers[reflect.TypeOf(row)]; w != nil && err == nil {
				err = w.Write(row)
			}
		}
		return err
	}
	for t, err := range export.Traces(ctx) {
		if err == nil {
			err = writeTrace(ctx, export, t, &weights, write)
		}
		if err != nil {
			return err
		}
	}
	var err error
	for _, w := range writers {
		err = errors.Join(err, w.Close())
	}
	return err
}

func writeTrace(ctx context.Context, export *trace.Export, t trace.Trace, weights *score.Weights, write func(...any) error) error {
	run, err := export.Fold(ctx, t)
	if err != nil {
		return err
	}
	var row runRow
	counted := t.Counted()
	for _, stored := range t.Events {
		e, err := export.Inflate(ctx, stored)
		if err != nil {
			return err
		}
		payload, _ := e.Decode() // what cannot be read still has its row in events
		describes := counted(e)
		if e.Kind == event.KindGraded && export.Regraded() {
			describes = run != nil && run.Grade != nil && e.Attempt == run.Counted && e.Producer == run.Grade.Producer
		}
		if describes {
			row.note(e, payload)
		}
		if err := write(rowsOf(e, payload, counted(e))...); err != nil {
			return err
		}
	}
	if run == nil {
		return nil
	}
	row.describe(run, weights)
	return write(row)
}

// CSV has a header, and no cell that a spreadsheet would take for a formula.
func CSV(out io.Writer, row any) Writer {
	var names []string
	for field := range reflect.TypeOf(row).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("parquet"), ",")
		names = append(names, name)
	}
	return csvWriter{table.NewWriter(out, table.CSV, table.Columns(names...))}
}

type csvWriter struct{ *table.Writer }

func (w csvWriter) Write(row any) error {
	var cells []any
	for _, value := range reflect.ValueOf(row).Fields() {
		cells = append(cells, value.Interface())
	}
	return w.Row(cells...)
}

// Parquet is compressed with zstd.
func Parquet(out io.Writer, row any) Writer {
	return &parquetWriter{Writer: parquet.NewWriter(out, parquet.SchemaOf(row),
		parquet.Compression(&parquet.Zstd), parquet.CreatedBy("fdegym", version.Product, ""))}
}

// groupBytes bounds a row group, which is held in memory until it is complete.
const groupBytes = 32 << 20

type parquetWriter struct {
	*parquet.Writer
	size int
}

func (w *parquetWriter) Write(row any) error {
	for _, value := range reflect.ValueOf(row).Fields() {
		if w.size += 8; value.Kind() == reflect.String {
			w.size += value.Len()
		}
	}
	if err := w.Writer.Write(row); err != nil || w.size < groupBytes {
		return err
	}
	w.size = 0
	return w.Flush()
}
