package clickhouse

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"reflect"

	client "github.com/ClickHouse/clickhouse-go/v2"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/internal/stored"
)

// Query implements eventlog.Querier. The statement runs under readonly=1, once it is clear that it
// names nothing outside the log.
func (l *Log) Query(ctx context.Context, statement string, limits eventlog.Limits) (eventlog.Result, error) {
	if err := stored.CheckSelect(statement); err != nil {
		return eventlog.Result{}, err
	}
	result, err := stored.Query(ctx, limits, func(ctx context.Context) (stored.Cursor, []string, []any, error) {
		ctx = l.with(ctx, client.Settings{
			"readonly": 1,
			// The caller's clock ends the query. This is for a server that does not notice.
			"max_execution_time": int(math.Ceil(limits.Time.Seconds())) + 5,
			"max_block_size":     lightBlockRows,
			// Standard SQL, as in SQLite: no match in an outer join is NULL.
			"join_use_nulls": 1,
		}, client.WithParameters(client.Parameters{"statement": hex.EncodeToString([]byte(statement))}))
		vetted, err := l.vet(ctx)
		if err != nil {
			return nil, nil, nil, err
		}
		rows, err := l.open(ctx, vetted)
		if err != nil {
			return nil, nil, nil, err
		}
		var targets []any
		for _, column := range rows.ColumnTypes() {
			scanType := column.ScanType()
			if scanType == nil { // a bare NULL
				scanType = reflect.TypeFor[any]()
			}
			targets = append(targets, reflect.New(scanType).Interface())
		}
		return rows, rows.Columns(), targets, nil
	})
	if exception, ok := errors.AsType[*client.Exception](err); ok {
		err = fmt.Errorf("%w: %s", eventlog.ErrBadQuery, exception.Message)
	}
	return result, err
}
