package eventlog

import (
	"context"
	"errors"
	"time"
)

// Views names what a query may select from, in either store. docs/log.md lists the columns.
var Views = []string{"events", "runs", "contacts", "incidents", "tool_calls", "model_calls", "annotations"}

// ErrBadQuery is wrapped by Query when the fault is the statement's: it is wrong, or not allowed.
var ErrBadQuery = errors.New("bad query")

// Querier runs SQL that people type.
type Querier interface {
	// Query runs one SELECT in the store's own dialect. It can change nothing, and can read no
	// file, URL or other database. Past its time it fails with context.DeadlineExceeded.
	Query(ctx context.Context, statement string, limits Limits) (Result, error)
}

// Limits bound a query. Each must be positive.
type Limits struct {
	Time time.Duration
	// Rows and Bytes cut the result short.
	Rows, Bytes int
}

// Result is what a query selected.
type Result struct {
	Columns []string
	// Rows hold nil, int64, float64 and string. A time is RFC 3339 text, and a list is JSON text.
	Rows [][]any
	// Cut says that there were more rows than the limits allow.
	Cut bool
}
