// Package clickhouse keeps the event log in a ClickHouse database, which any number of machines
// may share.
package clickhouse

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	client "github.com/ClickHouse/clickhouse-go/v2"
	"github.com/pressly/goose/v3"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/internal/stored"
)

const (
	dialTimeout    = 10 * time.Second
	maxConnections = 64
	// The driver's read timeout covers a whole result, however slowly its reader takes it.
	streamTimeout = 24 * time.Hour
)

const codeUnknownTable = 60

// Log is an event log in a ClickHouse database.
type Log struct {
	// place is the hosts and database, for errors.
	place string
	// Streams have a pool of their own, so that open cursors cannot starve other calls.
	calls, streams client.Conn
	// frozen says that the user has readonly=1, under which the server refuses any setting.
	frozen bool
}

var _ eventlog.Log = (*Log)(nil)

// Open connects to clickhouse://USER:PASSWORD@HOST:PORT/DATABASE over the native protocol, and
// creates the database and its tables if need be. The URL takes clickhouse-go's parameters, such
// as secure=true for TLS. Errors may wrap ErrBadURL or eventlog.ErrNewer, and hold no password.
func Open(ctx context.Context, url string) (*Log, error) {
	options, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	l := &Log{place: strings.Join(options.Addr, ",") + "/" + options.Auth.Database}
	patient := *options
	patient.ReadTimeout = max(options.ReadTimeout, streamTimeout)
	if l.calls, err = client.Open(options); err != nil {
		return nil, l.failed("open", err)
	}
	if l.streams, err = client.Open(&patient); err != nil {
		return nil, errors.Join(l.failed("open", err), l.calls.Close())
	}
	if err := l.prepare(withoutDeadline{ctx}, *options); err != nil {
		return nil, errors.Join(l.failed("open", err), l.Close())
	}
	return l, nil
}

// prepare changes nothing in a log that is up to date, so a user who may only read can open one.
func (l *Log) prepare(ctx context.Context, options client.Options) error {
	replicated, err := l.ensureDatabase(ctx, options)
	if err != nil {
		return err
	}
	if ctx, err = l.chooseEngine(ctx, replicated); err != nil {
		return err
	}
	// database/sql keeps its own pool, and the driver refuses to have its size set twice.
	options.MaxOpenConns, options.MaxIdleConns, options.ConnMaxLifetime = 0, 0, 0
	db := client.OpenDB(&options)
	defer func() { _ = db.Close() }()
	if err := stored.Migrate(ctx, db, goose.DialectClickHouse, "clickhouse"); err != nil {
		return err
	}
	_, err = l.ID(ctx)
	if exception, ok := errors.AsType[*client.Exception](err); !ok || exception.Code != codeUnknownTable {
		return err
	}
	// Of several processes that try at once, one makes the view. A table would keep all their rows.
	id := make([]byte, 16)
	_, _ = rand.Read(id) // never fails
	return l.calls.Exec(ctx, "CREATE VIEW IF NOT EXISTS log_identity AS SELECT '"+hex.EncodeToString(id)+"' AS id")
}

// ensureDatabase asks from outside the database. Connecting to one that is missing would tell too,
// but a refused connection brings down ClickHouse's embeddable build.
func (l *Log) ensureDatabase(ctx context.Context, options client.Options) (replicated bool, err error) {
	name := options.Auth.Database
	options.Auth.Database = ""
	conn, err := client.Open(&options)
	if err != nil {
		return false, err
	}
	defer func() { _ = conn.Close() }()
	var exists bool
	err = conn.QueryRow(ctx, "SELECT toUInt8(getSetting('readonly')) = 1, count() > 0, any(engine) = 'Replicated' FROM system.databases WHERE name = ?", name).
		Scan(&l.frozen, &exists, &replicated)
	if err != nil || exists {
		return replicated, err
	}
	return false, conn.Exec(ctx, "CREATE DATABASE IF NOT EXISTS `"+strings.NewReplacer(`\`, `\\`, "`", "\\`").Replace(name)+"`")
}

// chooseEngine returns the context for migrations, which name no engine, so that the tables of a
// replicated database are replicated. It makes goose's own table, for which goose would name one.
func (l *Log) chooseEngine(ctx context.Context, replicated bool) (context.Context, error) {
	engine := "ReplacingMergeTree"
	if replicated {
		engine = "Replicated" + engine
	}
	ctx = l.with(ctx, client.Settings{"default_table_engine": engine})
	var exists bool
	if err := l.calls.QueryRow(ctx, "EXISTS TABLE "+goose.DefaultTablename).Scan(&exists); err != nil || exists {
		return ctx, err
	}
	return ctx, l.calls.Exec(ctx, "CREATE TABLE IF NOT EXISTS "+goose.DefaultTablename+
		" (version_id Int64, is_applied UInt8, date Date DEFAULT now(), tstamp DateTime DEFAULT now()) ORDER BY version_id")
}

// ID implements eventlog.Log.
func (l *Log) ID(ctx context.Context) (string, error) {
	var id string
	err := l.calls.QueryRow(l.with(ctx, nil), "SELECT id FROM log_identity").Scan(&id)
	return id, l.failed("identify", err)
}

// Close implements eventlog.Log.
func (l *Log) Close() error { return errors.Join(l.calls.Close(), l.streams.Close()) }

// with returns the context for one statement.
func (l *Log) with(ctx context.Context, settings client.Settings, options ...client.QueryOption) context.Context {
	if settings != nil && !l.frozen {
		options = append(options, client.WithSettings(settings))
	}
	return client.Context(withoutDeadline{ctx}, options...)
}

// withoutDeadline still ends on time. It only keeps the driver from sending the deadline as a
// setting, which a read-only user may not.
type withoutDeadline struct{ context.Context }

func (withoutDeadline) Deadline() (time.Time, bool) { return time.Time{}, false }

// failed names the server in an error. It passes nil through.
func (l *Log) failed(action string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s ClickHouse log %s: %w", action, l.place, err)
}
