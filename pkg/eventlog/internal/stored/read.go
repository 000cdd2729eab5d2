package stored

import (
	"iter"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// Cursor is what the result sets of both drivers have in common.
type Cursor interface {
	Next() bool
	Scan(targets ...any) error
	Err() error
	Close() error
}

// Events streams a query for EventColumns and the data. Open runs it when the loop begins.
func Events(open func() (Cursor, error)) iter.Seq2[event.Event, error] {
	return func(yield func(event.Event, error) bool) {
		var row Row
		stream(open, row.Targets(), row.Event, yield)
	}
}

// CheckedColumns are what Altered scans.
const CheckedColumns = EventColumns + ", data, checksum, " + spendColumns

// Altered runs a query for CheckedColumns, and returns the events whose checksums are wrong,
// or whose columns of spend do not follow from their data.
func Altered(open func() (Cursor, error)) (altered []event.Event, failure error) {
	var row Row
	var checksum int64
	var s Spend
	targets := append(row.Targets(), &checksum, &s.AgentCalls, &s.Unpriced, &s.NanoUSD, &s.PromptTokens, &s.CompletionTokens, &s.ReasoningTokens)
	check := func() (bool, error) {
		return row.checksum() == checksum && s == spendOf(event.Event{Kind: event.Kind(row.Kind), Data: row.Data}), nil
	}
	stream(open, targets, check,
		func(intact bool, err error) bool {
			if failure = err; err == nil && !intact {
				row.Blobs, row.Spilled, row.Data = "", "", nil
				e, _ := row.Event() // nothing is left to decode
				altered = append(altered, e)
			}
			return true
		})
	return altered, failure
}

// TotalColumns are what Totals scans, from a query grouped by run, attempt and producer.
const TotalColumns = `run, attempt, producer, CAST(count(*) AS BIGINT), max(n), sum(agent_calls), sum(unpriced),
	sum(nano_usd), sum(prompt_tokens), sum(completion_tokens), sum(reasoning_tokens)`

// Totals streams a query for TotalColumns.
func Totals(open func() (Cursor, error)) iter.Seq2[eventlog.Total, error] {
	return func(yield func(eventlog.Total, error) bool) {
		var total eventlog.Total
		var attempt, events, last, calls, unpriced int64
		targets := []any{
			&total.Run, &attempt, &total.Producer, &events, &last, &calls, &unpriced,
			&total.NanoUSD, &total.PromptTokens, &total.CompletionTokens, &total.ReasoningTokens,
		}
		stream(open, targets, func() (eventlog.Total, error) {
			total.Attempt, total.Events, total.Last = int(attempt), int(events), int(last)
			total.ModelCalls, total.Unpriced = int(calls), int(unpriced)
			return total, nil
		}, yield)
	}
}

// ExperimentsQuery finds each experiment's first plan in a table.
func ExperimentsQuery(table string) string {
	return "SELECT experiment, min(at_micros) AS started FROM " + table +
		" WHERE run = '' AND kind = '" + string(event.KindPlanSubmitted) + "' GROUP BY experiment ORDER BY started, experiment"
}

// Experiments collects the result of an ExperimentsQuery.
func Experiments(open func() (Cursor, error)) (all []eventlog.Experiment, failure error) {
	var name string
	var micros int64
	stream(open, []any{&name, &micros}, func() (eventlog.Experiment, error) {
		return eventlog.Experiment{Name: name, Started: time.UnixMicro(micros).UTC()}, nil
	}, func(experiment eventlog.Experiment, err error) bool {
		all, failure = append(all, experiment), err
		return true
	})
	if failure != nil {
		return nil, failure
	}
	return all, nil
}

// stream scans each row into targets, and yields what build makes of them.
func stream[T any](open func() (Cursor, error), targets []any, build func() (T, error), yield func(T, error) bool) {
	var none T
	rows, err := open()
	if err != nil {
		yield(none, err)
		return
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			yield(none, err)
			return
		}
		if value, err := build(); !yield(value, err) || err != nil {
			return
		}
	}
	if err := rows.Err(); err != nil {
		yield(none, err)
	}
}
