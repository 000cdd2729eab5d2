// Package sqlite keeps the event log in one SQLite file, which several processes may share.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	driver "modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/internal/stored"
)

const (
	// A writer waits this long for the writers of other processes.
	waitForOthers = "_pragma=busy_timeout(120000)"
	// Runs that go on side by side write all over the indexes. These keep 16 MB of pages in memory,
	// and let the WAL grow to 40 MB, so that a page is copied out of it less often.
	roomToWrite   = "&_pragma=cache_size(-16000)&_pragma=wal_autocheckpoint(10000)"
	writerOptions = waitForOthers + roomToWrite + "&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_txlock=immediate"
	readerOptions = waitForOthers + "&mode=ro"
)

// Log is an event log in a SQLite file.
type Log struct {
	path string
	// The writer has one connection, so that this process's writes queue instead of polling.
	writer *sql.DB
	// The reader has any number, so that an open cursor blocks nobody.
	reader *sql.DB
}

var _ eventlog.Log = (*Log)(nil)

// Open opens the log at path, and creates it and its folder if need be. Its errors may wrap
// eventlog.ErrNewer or eventlog.ErrDamaged.
func Open(ctx context.Context, path string) (*Log, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("open log %s: %w", path, err)
	}
	l := &Log{path: absolute}
	if l.writer, err = l.connect(writerOptions); err != nil {
		return nil, l.failed("open", err)
	}
	l.writer.SetMaxOpenConns(1)
	if err = l.migrate(ctx); err == nil {
		l.reader, err = l.connect(readerOptions)
	}
	if err != nil {
		return nil, errors.Join(l.failed("open", err), l.writer.Close())
	}
	return l, nil
}

func (l *Log) connect(options string) (*sql.DB, error) {
	return sql.Open("sqlite", (&url.URL{Scheme: "file", Path: l.path, RawQuery: options}).String())
}

// migrate holds a lock file, because neither the switch to WAL nor goose waits for another process.
func (l *Log) migrate(ctx context.Context) error {
	if err := os.MkdirAll(filepath.Dir(l.path), 0o700); err != nil {
		return err
	}
	lock := flock.New(l.path + ".lock")
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	return stored.Migrate(ctx, l.writer, goose.DialectSQLite3, "sqlite")
}

// ID implements eventlog.Log.
func (l *Log) ID(ctx context.Context) (string, error) {
	var id string
	err := l.reader.QueryRowContext(ctx, "SELECT id FROM log_identity").Scan(&id)
	return id, l.failed("identify", err)
}

// Close implements eventlog.Log.
func (l *Log) Close() error {
	// The last connection folds the WAL into the file, which only a writer can.
	return errors.Join(l.reader.Close(), l.writer.Close())
}

// failed names the file in an error, and marks damage. It passes nil through.
func (l *Log) failed(action string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*driver.Error](err); ok {
		if code := cause.Code() & 0xff; code == lib.SQLITE_CORRUPT || code == lib.SQLITE_NOTADB {
			err = fmt.Errorf("%w: %w; restore the file, or move it away to start a new log", eventlog.ErrDamaged, cause)
		}
	}
	return fmt.Errorf("%s log %s: %w", action, l.path, err)
}
