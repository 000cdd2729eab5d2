// Package gym starts the runs of outside agents and finds them again, with a cluster or without.
package gym

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/steps"
)

// Gym is one command's way to the runs. It is safe for concurrent use.
type Gym struct {
	app *app.App
	log eventlog.Log
}

// Open opens the log. The caller closes the Gym.
func Open(ctx context.Context, a *app.App) (*Gym, error) {
	log, err := a.OpenLog(ctx)
	return &Gym{app: a, log: log}, err
}

// On is Open for a log that the caller keeps open, and closes.
func On(a *app.App, log eventlog.Log) *Gym { return &Gym{app: a, log: log} }

// Close leaves the runs as they are.
func (g *Gym) Close() { _ = g.log.Close() }

// With calls work with a handle on a run. The error wraps steps.ErrUnknown or steps.ErrOver, and
// then says what became of the run.
func (g *Gym) With(ctx context.Context, id string, work func(*steps.Run) error) error {
	err := g.attached(ctx, id, func(_ *pipeline.Pipeline, run *steps.Run) error { return work(run) })
	if errors.Is(err, steps.ErrOver) {
		return fmt.Errorf("%w: %s was submitted, ran out of time or broke; `fdegym submit %[2]s` says how it ended", err, id)
	}
	return err
}

// Use calls one of the five tools in a run. Its errors are those of With.
func (g *Gym) Use(ctx context.Context, id string, call event.ToolRequest) (result steps.Result, err error) {
	err = g.With(ctx, id, func(run *steps.Run) (err error) {
		result, err = run.Use(ctx, call)
		return err
	})
	return result, err
}

// Brief returns the brief of a run that is open. Its errors are those of With.
func (g *Gym) Brief(ctx context.Context, id string) (brief string, err error) {
	err = g.With(ctx, id, func(run *steps.Run) (err error) {
		brief, err = run.Brief(ctx)
		return err
	})
	return brief, err
}

// Pending reports whether the log holds a run, and no last word on it.
func (g *Gym) Pending(ctx context.Context, id string) bool {
	verdict, err := steps.ReadVerdict(ctx, g.log, id)
	return err == nil && verdict.Pending()
}

// Over reports whether the log holds the last word on a run.
func (g *Gym) Over(ctx context.Context, id string) bool {
	verdict, err := steps.ReadVerdict(ctx, g.log, id)
	return err == nil && !verdict.Pending()
}

func (g *Gym) attached(ctx context.Context, id string, work func(*pipeline.Pipeline, *steps.Run) error) error {
	plan, err := steps.PlanOf(id)
	if err != nil {
		return unknown(id)
	}
	p, err := pipeline.Attach(ctx, g.app, g.log, pipeline.HolderKey(plan))
	if err != nil {
		return g.unreachable(ctx, id, err)
	}
	defer p.Close()
	run, err := steps.Join(ctx, p.Bus, id)
	if err != nil {
		return g.unreachable(ctx, id, err)
	}
	defer run.Close()
	return work(p, run)
}

// unreachable asks the log whether a run that could not be joined is unknown, or over.
func (g *Gym) unreachable(ctx context.Context, id string, cause error) error {
	gone := errors.Is(cause, steps.ErrUnknown) || !pipeline.Clustered(g.app) &&
		(errors.Is(cause, fs.ErrNotExist) || errors.Is(cause, nats.ErrNoServers) || errors.Is(cause, nats.ErrConnectionClosed))
	switch verdict, err := steps.ReadVerdict(ctx, g.log, id); {
	case errors.Is(err, steps.ErrUnknown) && gone:
		return unknown(id)
	case err == nil && (gone || !verdict.Pending()):
		return steps.ErrOver
	}
	return cause
}

func unknown(id string) error {
	return app.BadInput(fmt.Errorf("%.80q: %w; is this the data folder, or the cluster, that it was started in?", id, steps.ErrUnknown))
}

// Submit ends a run's work if that goes on, and waits for the verdict. The verdict is pending only
// if the process that held the run has died.
func (g *Gym) Submit(ctx context.Context, id, summary string) (steps.Verdict, error) {
	err := g.attached(ctx, id, func(p *pipeline.Pipeline, run *steps.Run) error {
		if err := run.Submit(ctx, summary); err != nil {
			return err
		}
		return g.awaitVerdict(ctx, p, id)
	})
	if err != nil && !errors.Is(err, steps.ErrOver) {
		return steps.Verdict{}, err
	}
	verdict, err := steps.ReadVerdict(ctx, g.log, id)
	if err != nil || !verdict.Pending() {
		return verdict, err
	}
	if err := pipeline.Recover(ctx, g.app, g.log); err != nil {
		return verdict, err
	}
	if verdict, err = steps.ReadVerdict(ctx, g.log, id); verdict.Pending() {
		verdict.Reason += fmt.Sprintf(", and the process that held it is gone; if it was delivered, `fdegym resume %s` grades it", verdict.Experiment)
	}
	return verdict, err
}

// awaitVerdict waits, with no cluster, for the holder to leave too, so that nothing outlives a submit.
func (g *Gym) awaitVerdict(ctx context.Context, p *pipeline.Pipeline, id string) error {
	plan, _ := steps.PlanOf(id)
	for pause := 5 * time.Millisecond; ; pause = min(pause+pause/4, 250*time.Millisecond) {
		if pipeline.Clustered(g.app) {
			verdict, err := steps.ReadVerdict(ctx, g.log, id)
			if !errors.Is(err, steps.ErrUnknown) && (err != nil || !verdict.Pending()) {
				return err
			}
		} else if _, err := p.Bus.Read(ctx, bus.Requests(plan), 0); errors.Is(err, nats.ErrConnectionClosed) {
			return pipeline.AwaitHolder(ctx, g.app, g.log, plan)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
