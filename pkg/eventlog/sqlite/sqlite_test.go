package sqlite_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/logtest"
	"github.com/fdegym/fdegym/pkg/eventlog/sqlite"
)

func TestSuite(t *testing.T) {
	logtest.Run(t, func(t *testing.T) logtest.Opener {
		path := filepath.Join(t.TempDir(), "a folder? #1 100%", "log.db")
		return func() (eventlog.Log, error) { return sqlite.Open(t.Context(), path) }
	})
}

func open(t *testing.T) (*sqlite.Log, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "log.db")
	log, err := sqlite.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	return log, path
}

func tamper(t *testing.T, path, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	if err == nil {
		_, err = db.ExecContext(t.Context(), statement)
		err = errors.Join(err, db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFileThatIsNoLogIsNamedAndLeftAlone(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "log.db"), strings.Repeat("notes of mine\n", 100)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := sqlite.Open(t.Context(), path); !errors.Is(err, eventlog.ErrDamaged) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
	if after, _ := os.ReadFile(path); string(after) != text {
		t.Error("the file was changed")
	}
}

func TestANewerLogIsRefused(t *testing.T) {
	_, path := open(t)
	tamper(t, path, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)")
	if _, err := sqlite.Open(t.Context(), path); !errors.Is(err, eventlog.ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func TestAnAlteredBlobIsDamage(t *testing.T) {
	log, path := open(t)
	if err := log.PutBlob(t.Context(), []byte("mine")); err != nil {
		t.Fatal(err)
	}
	other := event.Hash([]byte("other"))
	tamper(t, path, "UPDATE log_blobs SET hash = '"+other+"'")
	if _, err := log.Blob(t.Context(), other); !errors.Is(err, eventlog.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestAQueryReachesNoFile(t *testing.T) {
	log, _ := open(t)
	_, other := open(t)
	written := filepath.Join(t.TempDir(), "copy.db")
	for _, statement := range []string{
		"ATTACH '" + other + "' AS other",
		"SELECT 1; ATTACH '" + other + "' AS other; SELECT * FROM other.runs",
		"VACUUM INTO '" + written + "'",
		"SELECT '--'; VACUUM INTO '" + written + "'",
		"SELECT readfile('" + other + "')",
		"SELECT load_extension('" + other + "')",
		"SELECT zeroblob(900000000)",
	} {
		if _, err := log.Query(t.Context(), statement, logtest.Roomy); !errors.Is(err, eventlog.ErrBadQuery) {
			t.Errorf("%s gave %v", statement, err)
		}
	}
	if _, err := os.Stat(written); err == nil {
		t.Error("a query wrote a file")
	}
}
