package sqlite

import (
	"context"
	"database/sql"
	"iter"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/internal/stored"
)

const insertEvent = `INSERT INTO log_events (` + stored.InsertColumns + `)
	VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`

// Append implements eventlog.Log. It stores all of the events or none.
func (l *Log) Append(ctx context.Context, events []event.Event) error {
	if len(events) == 0 {
		return nil
	}
	return l.failed("append to", l.insert(ctx, events))
}

func (l *Log) insert(ctx context.Context, events []event.Event) error {
	tx, err := l.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	// The transaction watches ctx. The driver would start a goroutine per row to do the same.
	ctx = context.WithoutCancel(ctx)
	insert, err := tx.PrepareContext(ctx, insertEvent)
	if err != nil {
		return err
	}
	defer func() { _ = insert.Close() }()
	for _, e := range events {
		if _, err := insert.ExecContext(ctx, stored.InsertValues(e)...); err != nil {
			return err
		}
	}
	return tx.Commit()
}

// Events implements eventlog.Reader.
func (l *Log) Events(ctx context.Context, filter eventlog.Filter) iter.Seq2[event.Event, error] {
	from, args := selection(filter)
	return stored.Events(l.cursor(ctx,
		"SELECT "+stored.EventColumns+", data "+from+" ORDER BY run, attempt, producer, n, scope", args...))
}

// Altered implements eventlog.Log.
func (l *Log) Altered(ctx context.Context, filter eventlog.Filter) ([]event.Event, error) {
	from, args := selection(filter)
	return stored.Altered(l.cursor(ctx, "SELECT "+stored.CheckedColumns+" "+from, args...))
}

// Totals implements eventlog.Reader.
func (l *Log) Totals(ctx context.Context, filter eventlog.Filter) iter.Seq2[eventlog.Total, error] {
	from, args := selection(filter)
	return stored.Totals(l.cursor(ctx,
		"SELECT "+stored.TotalColumns+" "+from+" GROUP BY run, attempt, producer ORDER BY run, attempt, producer", args...))
}

// Experiments implements eventlog.Reader.
func (l *Log) Experiments(ctx context.Context) ([]eventlog.Experiment, error) {
	return stored.Experiments(l.cursor(ctx, stored.ExperimentsQuery("log_events INDEXED BY log_events_id")))
}

// selection returns the FROM and WHERE clauses of a filter. Each list is one JSON parameter, so
// that it may have any length.
func selection(filter eventlog.Filter) (string, []any) {
	conditions, args := []string{"true"}, []any{}
	oneOf := func(column string, count int, values any) {
		if count > 0 {
			list, _ := event.Marshal(values) // strings always encode
			conditions = append(conditions, column+" IN (SELECT value FROM json_each(?))")
			args = append(args, string(list))
		}
	}
	// Each index gives the rows in order, which saves sorting their bodies.
	index := "log_events_id"
	if stored.Light(filter.Kinds) {
		index, conditions = "log_events_light", append(conditions, "kind NOT IN ('model_call', 'tool_call')")
	}
	if len(filter.Experiments) == 1 {
		index = "log_events_experiment"
		conditions, args = append(conditions, "experiment = ?"), append(args, filter.Experiments[0])
	} else {
		oneOf("experiment", len(filter.Experiments), filter.Experiments)
	}
	oneOf("run", len(filter.Runs), filter.Runs)
	oneOf("kind", len(filter.Kinds), filter.Kinds)
	if filter.Containing != "" {
		conditions, args = append(conditions, "(spilled != '' OR instr(lower(data), lower(?)))"), append(args, filter.Containing)
	}
	return "FROM log_events INDEXED BY " + index + " WHERE " + strings.Join(conditions, " AND "), args
}

func (l *Log) cursor(ctx context.Context, query string, args ...any) func() (stored.Cursor, error) {
	return func() (stored.Cursor, error) {
		rows, err := l.reader.QueryContext(ctx, query, args...) //nolint:rowserrcheck // the cursor's user does
		return cursor{rows, l}, l.failed("read", err)
	}
}

// cursor explains the errors that come up halfway through a result.
type cursor struct {
	*sql.Rows
	log *Log
}

func (c cursor) Err() error { return c.log.failed("read", c.Rows.Err()) }
