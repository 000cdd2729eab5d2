package gym

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/pkg/workspace"
)

// Options describe one run.
type Options struct {
	Task, Level string
	// Name is the experiment's, and Agent the label that the run counts for.
	Name, Agent string
	// Person and Practice are as in event.Agent.
	Person, Practice bool
	WorldSeed        int64
	MaxTime          time.Duration
	Scenarios        []string
	event.Conditions
}

// NewName makes up a name for an experiment of several runs.
func NewName() string { return time.Now().Format("2006-01-02-") + strings.ToLower(rand.Text()[:8]) }

// Started is a run that is ready for its first step.
type Started struct {
	Run, Experiment, Task, Brief string
	Warnings                     []string
}

// draft is a plan that has not been submitted.
type draft struct {
	*planner.Plan
	task     *scenario.Task
	models   *model.Registry
	caseDirs []string
}

func (o Options) draft() (d draft, err error) {
	if o.MaxTime <= 0 {
		return d, app.BadInput(errors.New("max-time: it must be more than 0, so that an abandoned run ends"))
	}
	catalog, err := app.Catalog(o.Scenarios)
	if err != nil {
		return d, err
	}
	if d.models, err = pipeline.Models(); err != nil {
		return d, err
	}
	if d.task, err = oneTask(catalog, o.Task); err != nil {
		return d, app.BadInput(err)
	}
	d.caseDirs = catalog.Dirs()
	agent := event.Agent{Label: o.Agent, Person: o.Person, Practice: o.Practice}
	d.Plan, err = planner.New(planner.Request{
		Name: o.Name, Tasks: []string{d.task.Name()}, Levels: []string{o.Level}, WorldSeeds: []int64{o.WorldSeed},
		Agents:  []planner.AgentRequest{{Text: event.AgentOutside, Outside: true, Settings: agent}},
		Repeats: 1, Parallel: 1, Limits: planner.Limits{Time: o.MaxTime}, Conditions: o.Conditions,
	}, catalog, d.models)
	return d, app.BadInput(err)
}

// oneTask takes a scenario's name for its base variant.
func oneTask(catalog *scenario.Catalog, name string) (*scenario.Task, error) {
	tasks, err := catalog.Select([]string{name})
	if err != nil {
		return nil, err
	}
	if len(tasks) == 1 {
		return tasks[0], nil
	}
	var names []string
	for _, task := range tasks {
		if task.Name() == name+"/base" {
			return task, nil
		}
		names = append(names, task.Name())
	}
	return nil, fmt.Errorf("a run has one task, and %.80q names %d; choose one, such as %s", name, len(tasks), strings.Join(names[:min(3, len(names))], " or "))
}

// Preview refuses the options that Start would, and returns the brief. It starts nothing.
func (g *Gym) Preview(ctx context.Context, o Options) (brief string, err error) {
	d, err := o.draft()
	if err != nil {
		return "", err
	}
	if names, _ := d.Needs(); !pipeline.Clustered(g.app) {
		for _, name := range names {
			if err := d.models.Check(name); err != nil {
				return "", app.BadInput(err)
			}
		}
	}
	if err := g.checkExperiment(ctx, d.Experiment); err != nil {
		return "", err
	}
	return workspace.Brief(d.task, d.Specs()[steps.RunOf(d.ID)])
}

// checkExperiment keeps the experiments of `run` as they were frozen.
func (g *Gym) checkExperiment(ctx context.Context, name string) error {
	filter := eventlog.Filter{Experiments: []string{name}, Kinds: []event.Kind{event.KindPlanSubmitted}}
	for e, err := range g.log.Events(ctx, filter) {
		if err != nil {
			return err
		}
		payload, err := e.Decode()
		if err != nil {
			return err
		}
		plan := payload.(*event.PlanSubmitted)
		if steps.IsOutside(*plan) {
			return nil
		}
		if len(plan.Agents) > 0 {
			return app.BadInput(fmt.Errorf("experiment %s was planned by `fdegym run`, and takes no more runs; choose another name", name))
		}
	}
	return nil
}

// Start starts a run, and waits for its workspace. The run outlives this process.
func (g *Gym) Start(ctx context.Context, o Options) (started Started, err error) {
	if pipeline.Clustered(g.app) {
		var p *pipeline.Pipeline
		if p, started, err = g.submit(ctx, o); err == nil {
			err = p.Close()
		}
	} else {
		started, err = g.detach(o)
	}
	if err != nil {
		return started, err
	}
	// An interrupt must still reach the run, or it would wait in the queue with nobody to work it.
	lasting := context.WithoutCancel(ctx)
	err = g.attached(lasting, started.Run, func(p *pipeline.Pipeline, run *steps.Run) (err error) {
		if started.Brief, err = run.Brief(ctx); ctx.Err() == nil {
			return err
		}
		plan, _ := steps.PlanOf(run.ID)
		return errors.Join(
			fmt.Errorf("interrupted; run %s is withdrawn if no adapter has taken it, and else ends at its time limit", run.ID),
			p.Cancel(lasting, started.Experiment, plan, "interrupted"))
	})
	if errors.Is(err, steps.ErrOver) {
		// The cause is not given, since an error of case code may quote hidden rules.
		err = fmt.Errorf("run %s ended before its first step; `fdegym validate %s` checks the case, and `fdegym doctor` this machine", started.Run, started.Task)
	}
	return started, err
}

// submit hands a new plan to the services, which with no cluster it starts in this process.
func (g *Gym) submit(ctx context.Context, o Options) (_ *pipeline.Pipeline, started Started, err error) {
	d, err := o.draft()
	if err != nil {
		return nil, started, err
	}
	if err := g.checkExperiment(ctx, d.Experiment); err != nil {
		return nil, started, err
	}
	p, err := pipeline.Open(ctx, g.app, g.log, pipeline.HolderKey(d.ID))
	if err != nil {
		return nil, started, err
	}
	if !pipeline.Clustered(g.app) {
		err = p.Prepare(ctx, d.Plan, d.models, d.caseDirs)
	}
	if err == nil {
		err = p.Submit(ctx, d.Plan)
	}
	if err != nil {
		return nil, started, errors.Join(err, p.Close())
	}
	return p, Started{Run: steps.RunOf(d.ID), Experiment: d.Experiment, Task: d.task.Name(), Warnings: d.Warnings}, nil
}
