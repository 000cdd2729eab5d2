package pipeline

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/bus/embedded"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// Recover records the events in the folders whose owners have died, and deletes those folders.
func Recover(ctx context.Context, a *app.App, log eventlog.Log) error {
	parent, err := Folders(ctx, a, log)
	if err != nil {
		return err
	}
	entries, _ := os.ReadDir(parent) // no folder, no work
	var failures []error
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			failures = append(failures, drain(ctx, a, log, filepath.Join(parent, entry.Name())))
		}
	}
	return errors.Join(failures...)
}

func drain(ctx context.Context, a *app.App, log eventlog.Log, dir string) error {
	server, err := embedded.Adopt(dir)
	if errors.Is(err, embedded.ErrOwned) || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	p, err := around(ctx, a, log, server, dir)
	if err != nil {
		return err
	}
	return p.Close()
}
