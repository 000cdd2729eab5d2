package stored

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/schemas"
)

// Migrate applies the migrations in the store's folder of schemas/migrations.
func Migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, store string) error {
	files, err := fs.Sub(schemas.Migrations, "migrations/"+store)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current > known:
		return fmt.Errorf("%w: its schema is version %d, and this one knows up to %d; upgrade fdegym",
			eventlog.ErrNewer, current, known)
	case current < known:
		_, err = provider.Up(ctx)
	}
	return err
}
