// Package app holds what every command shares: settings, streams, the log and exit statuses.
package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
	"github.com/fdegym/fdegym/pkg/eventlog/sqlite"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// App is one invocation of the program. Results go to Out; progress and logs go to Err.
type App struct {
	Settings Settings
	In       io.Reader
	Out, Err io.Writer
	Logger   *slog.Logger
	// Recover moves into the log what a command that died left on its way there.
	Recover func(ctx context.Context, a *App, log eventlog.Log) error
}

// Warn prints warnings, which may quote a user's text.
func (a *App) Warn(warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(a.Err, "warning:", userinput.Printable(warning))
	}
}

// OpenLog opens the log that the settings name. The caller closes it.
func (a *App) OpenLog(ctx context.Context) (eventlog.Log, error) {
	log, err := a.openStore(ctx)
	if err == nil && a.Recover != nil {
		if err := a.Recover(ctx, a, log); err != nil {
			a.Logger.Warn("the events of an interrupted command are not all in the log yet", "error", err)
		}
	}
	return log, err
}

func (a *App) openStore(ctx context.Context) (eventlog.Log, error) {
	if a.Settings.ClickHouseURL == "" {
		return sqlite.Open(ctx, filepath.Join(a.Settings.Data, "log.db"))
	}
	log, err := clickhouse.Open(ctx, a.Settings.ClickHouseURL)
	if errors.Is(err, clickhouse.ErrBadURL) {
		return nil, BadInput(fmt.Errorf("FDEGYM_CLICKHOUSE_URL: %w", err))
	}
	return log, err
}

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}
