package clickhouse

import (
	"context"
	"errors"
	"maps"

	client "github.com/ClickHouse/clickhouse-go/v2"

	"github.com/fdegym/fdegym/pkg/eventlog"
)

// watcher compares counts of rows, since ClickHouse keeps no order of arrival. It counts the whole
// table, which is free; if that moved, each experiment; and then the runs of those that moved.
type watcher struct {
	log                      *Log
	whole, experiments, runs counts
}

type counts map[eventlog.Place]uint64

// Watch implements eventlog.Log.
func (l *Log) Watch(ctx context.Context) (eventlog.Watcher, error) {
	w := &watcher{log: l, runs: counts{}}
	_, err := w.Changed(ctx)
	return w, err
}

func (w *watcher) Changed(ctx context.Context) ([]eventlog.Place, error) {
	whole, err := w.count(ctx, "SELECT '', '', count() FROM log_events")
	if err != nil || maps.Equal(whole, w.whole) {
		return nil, err
	}
	experiments, err := w.count(ctx, "SELECT experiment, '', count() FROM log_events GROUP BY experiment")
	if err != nil {
		return nil, err
	}
	var names []string
	for _, place := range experiments.differingFrom(w.experiments) {
		names = append(names, place.Experiment)
	}
	moved, err := listOf("moved", names)
	if err != nil {
		return nil, w.log.failed("read", err)
	}
	runs, err := w.count(ctx, "SELECT experiment, run, count() FROM log_events WHERE experiment IN moved GROUP BY experiment, run",
		client.WithExternalTable(moved))
	if err != nil {
		return nil, err
	}
	changed := runs.differingFrom(w.runs)
	maps.Copy(w.runs, runs)
	w.whole, w.experiments = whole, experiments
	return changed, nil
}

func (w *watcher) count(ctx context.Context, query string, options ...client.QueryOption) (counts, error) {
	rows, err := w.log.open(w.log.with(ctx, client.Settings{}, options...), query)
	if err != nil {
		return nil, err
	}
	found := counts{}
	for err == nil && rows.Next() {
		var place eventlog.Place
		var count uint64
		err = rows.Scan(&place.Experiment, &place.Run, &count)
		found[place] = count
	}
	err = errors.Join(err, rows.Err())
	_ = rows.Close()
	return found, err
}

func (c counts) differingFrom(before counts) (places []eventlog.Place) {
	for place, count := range c {
		if before[place] != count {
			places = append(places, place)
		}
	}
	return places
}
