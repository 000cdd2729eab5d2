// Package accounts keeps the people of a shared dashboard in SQLite: invitations, passwords and
// who is signed in.
package accounts

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"github.com/fdegym/fdegym/schemas"
)

// Role says what a person may see.
type Role string

// A researcher sees everything. A learner sees their own runs and the standings.
const (
	Researcher Role = "researcher"
	Learner    Role = "learner"
)

// Mistake is an error of the person's, in words for them.
type Mistake string

func (m Mistake) Error() string { return string(m) }

// Member is a person with an account.
type Member struct {
	Name     string    `json:"name"`
	Role     Role      `json:"role" enum:"researcher,learner"`
	Joined   time.Time `json:"joined"`
	Disabled bool      `json:"disabled"`
}

// Store is safe for concurrent use, also by several processes of one machine.
type Store struct {
	db *sql.DB
	// Now is the clock.
	Now func() time.Time
}

// Open opens accounts.db in a data folder, and creates it if need be.
func Open(ctx context.Context, dataDir string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(dataDir, "accounts.db"))
	var db *sql.DB
	if err == nil {
		db, err = connect(ctx, path)
	}
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return &Store{db: db, Now: time.Now}, nil
}

func connect(ctx context.Context, path string) (*sql.DB, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// SQLite would let everyone read it.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	const options = "_pragma=busy_timeout(30000)&_pragma=foreign_keys(1)&_txlock=immediate"
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if err := migrate(ctx, db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(schemas.Migrations, "migrations/accounts")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if current, known, err := provider.GetVersions(ctx); err != nil || current > known {
		return cmp.Or(err, errors.New("a newer fdegym has migrated it; upgrade this one"))
	}
	_, err = provider.Up(ctx)
	return err
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// List returns the accounts by name.
func (s *Store) List(ctx context.Context) ([]Member, error) {
	rows, err := s.db.QueryContext(ctx, "SELECT name, role, joined_at, disabled FROM accounts ORDER BY name")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []Member{}
	for rows.Next() {
		var account Member
		var joined int64
		if err := rows.Scan(&account.Name, &account.Role, &joined, &account.Disabled); err != nil {
			return nil, err
		}
		account.Joined = time.Unix(joined, 0).UTC()
		all = append(all, account)
	}
	return all, rows.Err()
}

// Disable signs a person out everywhere, and keeps them out until they accept a new invitation.
func (s *Store) Disable(ctx context.Context, name string) error {
	return s.inTransaction(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, "UPDATE accounts SET disabled = 1 WHERE name = ? RETURNING name", name).Scan(&name)
		if errors.Is(err, sql.ErrNoRows) {
			return noAccount(name)
		}
		if err != nil {
			return err
		}
		return revoke(ctx, tx, name)
	})
}

func noAccount(name string) error {
	return Mistake(fmt.Sprintf("there is no account named %.60q", name))
}

// revoke ends every way into an account but its password.
func revoke(ctx context.Context, tx *sql.Tx, name string) error {
	_, err := tx.ExecContext(ctx, "DELETE FROM sign_ins WHERE name = ?1; DELETE FROM invitations WHERE name = ?1", name)
	return err
}

func (s *Store) inTransaction(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback()
		return err
	}
	return tx.Commit()
}
