package stored

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// timeLayout is the form of the at column in SQLite's views.
const timeLayout = "2006-01-02T15:04:05.000000Z"

var startsAsSelect = regexp.MustCompile(`^(?is)(\s|\(|--[^\n]*\n|/\*.*?\*/)*(select|with)\b`)

// CheckSelect gives a plain refusal to what is plainly no query. It is not what keeps a store safe.
func CheckSelect(statement string) error {
	if !startsAsSelect.MatchString(statement) {
		return fmt.Errorf("%w: the log is read-only, so a query must begin with SELECT or WITH", eventlog.ErrBadQuery)
	}
	return nil
}

// Query collects a result within its limits. Open runs the statement under the context that it
// is given, and returns the columns' names and where to scan them.
func Query(ctx context.Context, limits eventlog.Limits, open func(context.Context) (Cursor, []string, []any, error),
) (eventlog.Result, error) {
	timed, cancel := context.WithTimeout(ctx, limits.Time)
	defer cancel()
	var result eventlog.Result
	rows, columns, targets, err := open(timed)
	if err == nil {
		result, err = collect(rows, targets, limits)
		result.Columns = columns
	}
	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		err = ctx.Err()
	case errors.Is(timed.Err(), context.DeadlineExceeded):
		err = fmt.Errorf("the query ran past its limit of %s: %w", limits.Time, context.DeadlineExceeded)
	}
	return eventlog.Result{}, err
}

func collect(rows Cursor, targets []any, limits eventlog.Limits) (eventlog.Result, error) {
	defer func() { _ = rows.Close() }()
	var result eventlog.Result
	for size := 0; rows.Next(); {
		if result.Cut = len(result.Rows) >= limits.Rows || size >= limits.Bytes; result.Cut {
			return result, nil
		}
		if err := rows.Scan(targets...); err != nil {
			return result, err
		}
		row := make([]any, len(targets))
		for i, target := range targets {
			row[i] = plain(reflect.ValueOf(target))
			text, _ := row[i].(string)
			size += len(text) + 16
			reflect.ValueOf(target).Elem().SetZero() // a driver may leave a target as it is for NULL
		}
		result.Rows = append(result.Rows, row)
	}
	return result, rows.Err()
}

// plain narrows the drivers' many types to the few of eventlog.Result.
func plain(value reflect.Value) any {
	for value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface {
		if value.IsNil() {
			return nil
		}
		value = value.Elem()
	}
	switch known := value.Interface().(type) {
	case time.Time:
		return known.UTC().Format(timeLayout)
	case interface{ InexactFloat64() float64 }: // a decimal
		return known.InexactFloat64()
	case bool:
		if known {
			return int64(1)
		}
		return int64(0)
	}
	switch {
	case value.CanInt():
		return value.Int()
	case value.CanUint() && value.Uint() <= math.MaxInt64:
		return int64(value.Uint())
	case value.CanFloat():
		if number := value.Float(); !math.IsNaN(number) && !math.IsInf(number, 0) {
			return number
		}
		return nil // as SQLite has it for a division by zero
	case value.Type() == reflect.TypeFor[[]uint8](): // small numbers, which JSON would take for bytes
		return strings.ReplaceAll(fmt.Sprint(value.Interface()), " ", ",")
	case value.Kind() == reflect.Slice || value.Kind() == reflect.Map:
		if encoded, err := event.Marshal(value.Interface()); err == nil {
			return string(encoded)
		}
	case value.CanAddr():
		if text, ok := value.Addr().Interface().(fmt.Stringer); ok {
			return text.String()
		}
	}
	return fmt.Sprint(value.Interface())
}
