package sqlite

import (
	"context"
	"errors"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/internal/stored"
)

// Rows are never deleted and writers take turns, so row ids count the events as they arrive.
var _ eventlog.Numbered = (*Log)(nil)

// Last implements eventlog.Numbered.
func (l *Log) Last(ctx context.Context) (last uint64, err error) {
	err = l.reader.QueryRowContext(ctx, "SELECT coalesce(max(rowid), 0) FROM log_events").Scan(&last)
	return last, l.failed("read", err)
}

// After implements eventlog.Numbered.
func (l *Log) After(ctx context.Context, number uint64, limit int) (events []event.Event, _ error) {
	query := "SELECT " + stored.EventColumns + ", data FROM log_events WHERE rowid > ? ORDER BY rowid LIMIT ?"
	for e, err := range stored.Events(l.cursor(ctx, query, number, limit)) {
		if err != nil {
			return nil, err
		}
		events = append(events, e)
	}
	return events, nil
}

type watcher struct {
	log  *Log
	seen uint64
}

// Watch implements eventlog.Log.
func (l *Log) Watch(ctx context.Context) (eventlog.Watcher, error) {
	last, err := l.Last(ctx)
	return &watcher{l, last}, err
}

func (w *watcher) Changed(ctx context.Context) (places []eventlog.Place, err error) {
	last, err := w.log.Last(ctx)
	if err != nil || last == w.seen {
		return nil, err
	}
	rows, err := w.log.cursor(ctx, "SELECT DISTINCT experiment, run FROM log_events NOT INDEXED WHERE rowid > ?", w.seen)()
	if err != nil {
		return nil, err
	}
	for err == nil && rows.Next() {
		var place eventlog.Place
		err = rows.Scan(&place.Experiment, &place.Run)
		places = append(places, place)
	}
	if err = errors.Join(err, rows.Err(), rows.Close()); err == nil {
		w.seen = last
	}
	return places, err
}
