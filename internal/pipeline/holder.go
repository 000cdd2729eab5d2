package pipeline

import (
	"context"
	"os"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/bus/embedded"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// HolderKey is the key of the process that holds an outside agent's plan. It is not the
// experiment's, since many such plans run under one name at once. No name has a slash.
func HolderKey(plan string) string { return "plan/" + plan }

// AwaitHolder returns once the process that holds a plan has let go of its folder, or has died.
func AwaitHolder(ctx context.Context, a *app.App, log eventlog.Log, plan string) error {
	dir, err := folder(ctx, a, log, HolderKey(plan))
	if err != nil {
		return err
	}
	return embedded.AwaitRelease(ctx, dir)
}

// hasHolder relies on Recover, which has removed the folders of holders that died.
func hasHolder(ctx context.Context, a *app.App, log eventlog.Log, plan string) bool {
	dir, err := folder(ctx, a, log, HolderKey(plan))
	if err == nil {
		_, err = os.Stat(dir)
	}
	return !os.IsNotExist(err)
}
