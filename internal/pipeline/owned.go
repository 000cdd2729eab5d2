package pipeline

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/steps"
)

// Owned reports whether a plan that has not finished has services that
// work on it. It relies on Recover, which has removed the folders of commands that died.
func Owned(ctx context.Context, a *app.App, log eventlog.Log, experiment string, plan planner.PastPlan) bool {
	switch {
	case Clustered(a):
		return !lostByCluster(ctx, a, experiment, plan.ID)
	case steps.IsOutside(plan.PlanSubmitted):
		return hasHolder(ctx, a, log, plan.ID)
	}
	dir, err := folder(ctx, a, log, experiment)
	if err == nil {
		_, err = os.Stat(dir)
	}
	return err == nil
}

// lostByCluster reports whether JetStream lacks a plan, as it does once its storage was wiped. One
// that does not answer may still have it.
func lostByCluster(ctx context.Context, a *app.App, experiment, plan string) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	var newest uint64
	b, err := Connect(ctx, a, event.Client)
	if err == nil {
		defer b.Close()
		newest, err = b.Newest(ctx, bus.Requests(plan))
	}
	if err != nil {
		a.Warn([]string{fmt.Sprintf("cannot tell whether %s still runs: %v", experiment, err)})
	}
	return err == nil && newest == 0
}
