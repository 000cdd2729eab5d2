package clickhouse

import (
	"context"
	"encoding/hex"
	"iter"
	"strings"

	"github.com/ClickHouse/ch-go/proto"
	client "github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/ext"
	"github.com/ClickHouse/clickhouse-go/v2/lib/column"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/internal/stored"
)

// The driver holds a few blocks of a result at a time, so these bound a reader's memory.
const (
	lightBlockRows = 1024
	bulkyBlockRows = 256
	totalBlockRows = 4096
)

// The driver grows a block's text a row at a time, which allocates it five times over. So a column
// of this name gets room at once for a whole granule, which the server sends however few rows it is
// asked for.
const (
	roomyColumn = "fdegym_data"
	roomyBytes  = 4 << 20
)

func init() {
	column.WithColStrProvider(func(name string) (text proto.ColStr) {
		if name == roomyColumn {
			text.Buf = make([]byte, 0, roomyBytes)
		}
		return text
	})
}

// Events implements eventlog.Reader.
func (l *Log) Events(ctx context.Context, filter eventlog.Filter) iter.Seq2[event.Event, error] {
	blockRows := bulkyBlockRows
	if stored.Light(filter.Kinds) {
		blockRows = lightBlockRows
	}
	data := "data"
	if len(filter.Runs) == 0 {
		data += " AS " + roomyColumn
	}
	return stored.Events(l.selection(ctx, client.Settings{"max_block_size": blockRows},
		stored.EventColumns+", "+data, filter, "ORDER BY run, attempt, producer, n, scope"))
}

// Altered implements eventlog.Log.
func (l *Log) Altered(ctx context.Context, filter eventlog.Filter) ([]event.Event, error) {
	return stored.Altered(l.selection(ctx, client.Settings{"max_block_size": bulkyBlockRows}, stored.CheckedColumns, filter, ""))
}

// Totals implements eventlog.Reader.
func (l *Log) Totals(ctx context.Context, filter eventlog.Filter) iter.Seq2[eventlog.Total, error] {
	return stored.Totals(l.selection(ctx, client.Settings{"max_block_size": totalBlockRows},
		stored.TotalColumns, filter, "GROUP BY run, attempt, producer ORDER BY run, attempt, producer"))
}

// Experiments implements eventlog.Reader.
func (l *Log) Experiments(ctx context.Context) ([]eventlog.Experiment, error) {
	return stored.Experiments(func() (stored.Cursor, error) {
		return l.open(l.with(ctx, nil), stored.ExperimentsQuery("log_events"))
	})
}

// selection sends each of the filter's lists as a table, so that it may have any length.
func (l *Log) selection(ctx context.Context, settings client.Settings, columns string, filter eventlog.Filter, tail string,
) func() (stored.Cursor, error) {
	return func() (stored.Cursor, error) {
		var kinds []string
		for _, kind := range filter.Kinds {
			kinds = append(kinds, string(kind))
		}
		conditions := []string{"true"}
		if stored.Light(filter.Kinds) {
			conditions = append(conditions, "bulky = 0")
		}
		var lists []*ext.Table
		for name, values := range map[string][]string{"experiment": filter.Experiments, "run": filter.Runs, "kind": kinds} {
			if len(values) == 0 {
				continue
			}
			list, err := listOf("wanted_"+name, values)
			if err != nil {
				return nil, l.failed("read", err)
			}
			lists, conditions = append(lists, list), append(conditions, name+" IN "+list.Name())
		}
		parameters := client.Parameters{}
		if filter.Containing != "" {
			parameters["text"] = hex.EncodeToString([]byte(filter.Containing))
			conditions = append(conditions, "(spilled != '' OR positionCaseInsensitive(data, unhex({text:String})) > 0)")
		}
		// Newer servers see this for themselves.
		settings["do_not_merge_across_partitions_select_final"] = 1
		return l.open(l.with(ctx, settings, client.WithExternalTable(lists...), client.WithParameters(parameters), client.WithBlockBufferSize(1)),
			"SELECT "+columns+" FROM log_events FINAL WHERE "+strings.Join(conditions, " AND ")+" "+tail)
	}
}

func listOf(name string, values []string) (*ext.Table, error) {
	list, err := ext.NewTable(name, ext.Column("value", "String"))
	for i := 0; err == nil && i < len(values); i++ {
		err = list.Append(values[i])
	}
	return list, err
}

func (l *Log) open(ctx context.Context, query string) (cursor, error) {
	ctx, cancel := context.WithCancel(ctx)
	rows, err := l.streams.Query(ctx, query)
	if err != nil {
		cancel()
	}
	return cursor{rows, l, cancel}, l.failed("read", err)
}

// cursor explains the errors that come up halfway through a result.
type cursor struct {
	driver.Rows
	log    *Log
	cancel context.CancelFunc
}

func (c cursor) Err() error { return c.log.failed("read", c.Rows.Err()) }

// Close cancels first, or the driver would read the rest of the result.
func (c cursor) Close() error {
	c.cancel()
	return c.Rows.Close()
}
