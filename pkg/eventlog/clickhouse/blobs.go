package clickhouse

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/internal/stored"
)

// PutBlob implements eventlog.Log.
func (l *Log) PutBlob(ctx context.Context, content []byte) error {
	hash, packed, err := stored.Pack(content)
	if err != nil {
		return err
	}
	return l.failed("put a blob in", l.insert(ctx, "log_blobs", [][]any{{hash, packed}}))
}

// HasBlob implements eventlog.Log.
func (l *Log) HasBlob(ctx context.Context, hash string) (bool, error) {
	var found bool
	err := l.calls.QueryRow(l.with(ctx, nil), "SELECT count() > 0 FROM log_blobs WHERE hash = ?", hash).Scan(&found)
	return found, l.failed("read", err)
}

// Blob implements event.BlobReader.
func (l *Log) Blob(ctx context.Context, hash string) ([]byte, error) {
	var packed []byte
	err := l.calls.QueryRow(l.with(ctx, nil), "SELECT zstd FROM log_blobs FINAL WHERE hash = ?", hash).Scan(&packed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fmt.Errorf("%w: %s", eventlog.ErrNoBlob, hash)
	}
	if err != nil {
		return nil, l.failed("read", err)
	}
	return stored.Unpack(hash, packed)
}
