package clickhouse

import (
	"context"

	client "github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/ext"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog/internal/stored"
)

// Append implements eventlog.Log. After an error some of the events may be stored.
//
// It leaves out the events that are there already, since the table alone would keep the last of
// two that differ. Two appends that race both insert, and FINAL hides one copy.
func (l *Log) Append(ctx context.Context, events []event.Event) error {
	if len(events) == 0 {
		return nil
	}
	seen, err := l.present(ctx, events)
	if err != nil {
		return l.failed("append to", err)
	}
	var rows [][]any
	for _, e := range events {
		if id := keyOf(e); !seen[id] {
			seen[id] = true
			rows = append(rows, stored.InsertValues(e))
		}
	}
	return l.failed("append to", l.insert(ctx, "log_events ("+stored.InsertColumns+")", rows))
}

// key is an event's identity.
type key struct {
	run, producer, scope string
	attempt, n           int64
}

func keyOf(e event.Event) key {
	return key{run: e.Run, producer: e.Producer, scope: stored.Scope(e), attempt: int64(e.Attempt), n: int64(e.N)}
}

// present finds which of the events the log holds.
func (l *Log) present(ctx context.Context, events []event.Event) (map[key]bool, error) {
	ids, err := ext.NewTable("ids", ext.Column("run", "String"), ext.Column("attempt", "Int64"),
		ext.Column("producer", "String"), ext.Column("n", "Int64"), ext.Column("scope", "String"))
	if err != nil {
		return nil, err
	}
	for _, e := range events {
		id := keyOf(e)
		if err := ids.Append(id.run, id.attempt, id.producer, id.n, id.scope); err != nil {
			return nil, err
		}
	}
	rows, err := l.calls.Query(l.with(ctx, nil, client.WithExternalTable(ids)),
		`SELECT run, attempt, producer, n, scope FROM log_events
		WHERE (run, attempt, producer, n, scope) IN ids`)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	found := make(map[key]bool, len(events))
	for rows.Next() {
		var id key
		if err := rows.Scan(&id.run, &id.attempt, &id.producer, &id.n, &id.scope); err != nil {
			return nil, err
		}
		found[id] = true
	}
	return found, rows.Err()
}

// insert sends the rows as one batch. The tables' settings make it durable before it returns.
func (l *Log) insert(ctx context.Context, into string, rows [][]any) error {
	if len(rows) == 0 {
		return nil
	}
	batch, err := l.calls.PrepareBatch(l.with(ctx, client.Settings{"async_insert": 0}), "INSERT INTO "+into)
	if err != nil {
		return err
	}
	defer func() { _ = batch.Close() }()
	for _, row := range rows {
		if err := batch.Append(row...); err != nil {
			return err
		}
	}
	return batch.Send()
}
