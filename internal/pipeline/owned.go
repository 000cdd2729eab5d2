package pipeline

import (
	"context"
	"os"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/steps"
)

// Owned reports whether a plan that has not finished has services that
// work on it. It relies on Recover, which has removed the folders of commands that died.
func Owned(ctx context.Context, a *app.App, log eventlog.Log, experiment string, plan planner.PastPlan) bool {
	switch {
	case Clustered(a):
		return true
	case steps.IsOutside(plan.PlanSubmitted):
		return hasHolder(ctx, a, log, plan.ID)
	}
	dir, err := folder(ctx, a, log, experiment)
	if err == nil {
		_, err = os.Stat(dir)
	}
	return err == nil
}
