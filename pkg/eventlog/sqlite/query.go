package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strings"

	driver "modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/internal/stored"
)

// maxValueBytes bounds what one expression can build.
const maxValueBytes = 64 << 20

// inert matches the parts of a statement in which a semicolon ends nothing.
var inert = regexp.MustCompile(`(?s)'[^']*'|"[^"]*"|\x60[^\x60]*\x60|\[[^\]]*\]|--[^\n]*|/\*.*?(?:\*/|$)`)

// Query implements eventlog.Querier. The statement gets a read-only connection of its own that
// can attach no file, and this build of SQLite has no function that reads one.
func (l *Log) Query(ctx context.Context, statement string, limits eventlog.Limits) (eventlog.Result, error) {
	if err := stored.CheckSelect(statement); err != nil {
		return eventlog.Result{}, err
	}
	// The driver would run them all, and answer with the last.
	code := inert.ReplaceAllStringFunc(statement, func(part string) string { return strings.Repeat(" ", len(part)) })
	if end := strings.IndexByte(code, ';'); end >= 0 {
		if strings.Trim(code[end:], "; \t\r\n") != "" {
			return eventlog.Result{}, fmt.Errorf("%w: give one statement at a time", eventlog.ErrBadQuery)
		}
		statement = statement[:end]
	}
	// Without _dqs=0, a misspelt "column" would be taken for text.
	db, err := l.connect(readerOptions + "&_pragma=query_only(1)&_dqs=0")
	if err != nil {
		return eventlog.Result{}, l.failed("query", err)
	}
	defer func() { _ = db.Close() }()
	conn, err := db.Conn(ctx)
	if err != nil {
		return eventlog.Result{}, l.failed("query", err)
	}
	defer func() { _ = conn.Close() }()
	for limit, value := range map[int]int{lib.SQLITE_LIMIT_ATTACHED: 0, lib.SQLITE_LIMIT_LENGTH: maxValueBytes} {
		if _, err := driver.Limit(conn, limit, value); err != nil {
			return eventlog.Result{}, l.failed("query", err)
		}
	}
	result, err := stored.Query(ctx, limits, func(ctx context.Context) (stored.Cursor, []string, []any, error) {
		return openQuery(ctx, conn, statement)
	})
	return result, l.blame(err)
}

func openQuery(ctx context.Context, conn *sql.Conn, statement string) (stored.Cursor, []string, []any, error) {
	rows, err := conn.QueryContext(ctx, statement) //nolint:rowserrcheck // the cursor's user does
	if err != nil {
		return nil, nil, nil, err
	}
	columns, err := rows.Columns()
	targets := make([]any, len(columns))
	for i := range targets {
		targets[i] = new(any)
	}
	return blobsAsText{rows}, columns, targets, err
}

type blobsAsText struct{ *sql.Rows }

func (r blobsAsText) Scan(targets ...any) error {
	err := r.Rows.Scan(targets...)
	for _, target := range targets {
		if blob, ok := (*target.(*any)).([]byte); ok {
			*target.(*any) = string(blob)
		}
	}
	return err
}

// blame tells the statement's faults from the file's.
func (l *Log) blame(err error) error {
	cause, ok := errors.AsType[*driver.Error](err)
	if !ok {
		return err
	}
	switch cause.Code() & 0xff {
	case lib.SQLITE_ERROR, lib.SQLITE_READONLY, lib.SQLITE_TOOBIG, lib.SQLITE_MISMATCH:
		return fmt.Errorf("%w: %w", eventlog.ErrBadQuery, cause)
	}
	return l.failed("query", err)
}
