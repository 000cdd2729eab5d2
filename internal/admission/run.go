package admission

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/internal/progress"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// candidate is a scenario that is up for admission, with those of its tasks that were asked for.
type candidate struct {
	tasks  []*scenario.Task
	plan   *planner.Plan
	report *Report
}

// Run judges the scenarios that a request selects, and hands each one's report to done. Their
// solutions go through the same services as any agent, into a log that is thrown away.
func Run(ctx context.Context, user *app.App, request planner.Request, done func(*Report) error) (err error) {
	catalog, err := app.Catalog(request.Scenarios)
	if err != nil {
		return err
	}
	models, err := pipeline.Models()
	if err != nil {
		return err
	}
	candidates, err := planAll(request, catalog, models)
	if err != nil {
		return app.BadInput(err)
	}

	a := *user
	a.Settings.NATSURL, a.Settings.ClickHouseURL = "", ""
	if a.Settings.Data, err = os.MkdirTemp("", "fdegym-validate-"); err != nil {
		return err
	}
	defer os.RemoveAll(a.Settings.Data)
	log, err := a.OpenLog(ctx)
	if err != nil {
		return err
	}
	defer log.Close()
	p, err := pipeline.Open(ctx, &a, log, "admission")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.Close()) }()
	if err := p.Prepare(ctx, candidates[0].plan, models, append(catalog.Dirs(), user.Settings.Data)); err != nil {
		return err
	}
	for _, c := range candidates {
		if err := c.judge(ctx, &a, p, log); err != nil {
			return err
		}
		if err := done(c.report); err != nil {
			return err
		}
	}
	return nil
}

func planAll(request planner.Request, catalog *scenario.Catalog, models *model.Registry) ([]*candidate, error) {
	tasks, err := catalog.Select(request.Tasks)
	if err != nil {
		return nil, err
	}
	var candidates []*candidate
	byID := map[string]*candidate{}
	for _, task := range tasks {
		id := task.Scenario.ID
		if byID[id] == nil {
			byID[id] = &candidate{report: &Report{Scenario: id}}
			candidates = append(candidates, byID[id])
		}
		byID[id].tasks = append(byID[id].tasks, task)
	}
	for _, c := range candidates {
		request.Tasks = nil
		for _, task := range c.tasks {
			request.Tasks = append(request.Tasks, task.Name())
		}
		if request.Agents, err = planner.Cross(agentsFor(c.tasks[0]), nil, event.Agent{}); err != nil {
			return nil, err
		}
		if c.plan, err = planner.New(request, catalog, models); err != nil {
			return nil, err
		}
		if err := c.report.judgeFiles(c.tasks); err != nil {
			return nil, err
		}
		c.report.Warnings = append(c.report.Warnings, c.plan.Warnings...)
	}
	return candidates, nil
}

func (c *candidate) judge(ctx context.Context, a *app.App, p *pipeline.Pipeline, log eventlog.Reader) error {
	if err := p.Submit(ctx, c.plan); err != nil {
		return err
	}
	display := progress.Start(a.Err, "Checking "+c.report.Scenario, c.plan.Specs())
	display.Quiet = true // the report gives each failure
	finished, err := p.Follow(ctx, c.plan.Experiment, c.plan.ID, display.Observe)
	display.Stop()
	if err = cmp.Or(err, ctx.Err(), p.Recorded(ctx)); err != nil {
		return err
	}
	if finished.Outcome != event.PlanDone {
		return errors.New(finished.Reason)
	}
	set, err := results.Load(ctx, log, results.Selection{Experiments: []string{c.plan.Experiment}})
	if err != nil {
		return err
	}
	c.report.judgeRuns(c.tasks, set.Runs)
	return c.judgeWorlds(ctx, p)
}

func (c *candidate) judgeWorlds(ctx context.Context, p *pipeline.Pipeline) error {
	found := make([][]Check, c.plan.Size())
	var group errgroup.Group
	group.SetLimit(c.plan.Parallel)
	next := 0
	for _, run := range c.plan.Runs(c.plan.ID) {
		if slot := &found[next]; run.Agent.Kind == event.AgentIdle {
			next++
			group.Go(func() error {
				world, err := p.Host.World(ctx, c.plan, run)
				if err == nil {
					*slot = judgeWorld(ctx, world)
				}
				return err
			})
		}
	}
	err := group.Wait()
	c.report.addFindings(slices.Concat(found...))
	return cmp.Or(err, ctx.Err())
}
