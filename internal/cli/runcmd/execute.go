package runcmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/internal/progress"
	"github.com/fdegym/fdegym/pkg/bus/embedded"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// execution is one command's work on one experiment.
type execution struct {
	app        *app.App
	log        eventlog.Log
	models     *model.Registry
	experiment string
	// caseDirs are hidden from sandboxes.
	caseDirs []string
}

// run has the services do the plan that makePlan returns, which may be nil. makePlan is called
// when no other local command can be working on the experiment, and the log is up to date. When
// run returns, so is the log again.
func (e execution) run(ctx context.Context, makePlan func(*pipeline.Pipeline) (*planner.Plan, error)) (err error) {
	p, err := pipeline.Open(ctx, e.app, e.log, e.experiment)
	if errors.Is(err, embedded.ErrOwned) {
		return app.BadInput(fmt.Errorf("another command is running experiment %s; wait for it, or stop it with `fdegym cancel %[1]s`", e.experiment))
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.Close()) }()
	if err := p.Recorded(ctx); err != nil {
		return err
	}
	plan, err := makePlan(p)
	if plan == nil || err != nil {
		return err
	}
	e.app.Warn(plan.Warnings)
	if plan.Size()+len(plan.Continues) == 0 {
		fmt.Fprintf(e.app.Err, "Experiment %s has nothing left to do.\n", e.experiment)
		return nil
	}
	if !pipeline.Clustered(e.app) {
		if err := p.Prepare(ctx, plan, e.models, e.caseDirs); err != nil {
			return err
		}
	}
	if err := p.Submit(ctx, plan); err != nil {
		return err
	}
	return e.follow(ctx, p, plan)
}

func (e execution) follow(ctx context.Context, p *pipeline.Pipeline, plan *planner.Plan) error {
	display := progress.Start(e.app.Err, "Experiment "+plan.Experiment, plan.Specs())
	finished, err := p.Follow(ctx, plan.Experiment, plan.ID, display.Observe)
	display.Stop()
	switch {
	case err != nil && ctx.Err() != nil && pipeline.Clustered(e.app):
		return fmt.Errorf("the experiment runs on; `fdegym resume %s` follows it, and `fdegym cancel %[1]s` stops it", plan.Experiment)
	case err != nil:
		return err
	case finished.Outcome != event.PlanDone:
		fmt.Fprintf(e.app.Err, "Stopped early (%s: %s).\n`fdegym resume %s` takes it up again.\n",
			finished.Outcome, userinput.Printable(finished.Reason), plan.Experiment)
	}
	return p.Recorded(context.WithoutCancel(ctx))
}
