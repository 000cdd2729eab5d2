package pipeline

import (
	"context"
	"os"
	"runtime"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/services/adapter"
	"github.com/fdegym/fdegym/services/dispatcher"
	"github.com/fdegym/fdegym/services/grader"
	"github.com/fdegym/fdegym/services/stakeholder"
)

// Models returns the registry of providers that the environment describes.
func Models() (*model.Registry, error) {
	models, err := model.NewRegistry(os.Getenv)
	return models, app.BadInput(err)
}

// NewHost finds Python. Its sandboxes hide the data folder, the settings and the folders of cases.
func NewHost(ctx context.Context, a *app.App, caseDirs []string) (*pyhost.Host, error) {
	return pyhost.New(ctx, a.Settings.Python, append([]string{a.Settings.Data, app.EnvFile}, caseDirs...))
}

// CheckKeys refuses a plan that calls a model for which this process has no key.
func CheckKeys(plan *planner.Plan, models *model.Registry) error {
	names, _ := plan.Needs()
	for _, name := range names {
		if err := models.Check(name); err != nil {
			return err
		}
	}
	return nil
}

// Prepare starts the other services in this process, unless it could not do the plan's work.
func (p *Pipeline) Prepare(ctx context.Context, plan *planner.Plan, models *model.Registry, caseDirs []string) (err error) {
	if err := CheckKeys(plan, models); err != nil {
		return app.BadInput(err)
	}
	_, sandboxes := plan.Needs()
	if p.Host, err = NewHost(ctx, p.app, caseDirs); err != nil {
		return err
	}
	for _, kind := range sandboxes {
		if _, err := p.Host.Sandbox(ctx, kind); err != nil {
			return err
		}
	}
	// Graders time the delivered code, so they must not crowd each other off the processors.
	slots, gradings := plan.Parallel, min(plan.Parallel, max(2, runtime.NumCPU()))
	p.start(&p.workers, "dispatcher", func(ctx context.Context) error { return dispatcher.Run(ctx, p.Bus) })
	p.start(&p.workers, "stakeholder service", func(ctx context.Context) error { return stakeholder.Run(ctx, p.Bus, models) })
	p.start(&p.workers, "adapter", func(ctx context.Context) error { return adapter.Run(ctx, p.Bus, p.Host, models, slots) })
	p.start(&p.workers, "grader", func(ctx context.Context) error { return grader.Run(ctx, p.Bus, p.Host, models, gradings) })
	return nil
}
