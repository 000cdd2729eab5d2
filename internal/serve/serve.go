// Package serve runs services as a long-lived process of a cluster.
package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/viewer"
	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/pkg/userinput"
	"github.com/fdegym/fdegym/services/adapter"
	"github.com/fdegym/fdegym/services/dispatcher"
	"github.com/fdegym/fdegym/services/grader"
	"github.com/fdegym/fdegym/services/recorder"
	"github.com/fdegym/fdegym/services/stakeholder"
)

// process holds what its services need.
type process struct {
	*app.App
	bus    *bus.Bus
	models *model.Registry
	host   *pyhost.Host
	log    eventlog.Log
	viewer *viewer.Viewer
}

const dashboard = "dashboard"

type service struct {
	name                string
	needsHost, needsLog bool
	run                 func(context.Context, *process) error
}

// services stop in this order, so that each has what it relies on until it has drained.
var services = []service{
	{name: dashboard, needsLog: true, run: func(ctx context.Context, p *process) error {
		return p.viewer.Run(ctx, p.log, func() { p.Logger.Info("listening", "dashboard", p.viewer.Address()) })
	}},
	{name: event.Adapter, needsHost: true, run: func(ctx context.Context, p *process) error {
		return adapter.Run(ctx, p.bus, p.host, p.models, cmp.Or(int(p.Settings.AdapterSlots), 4*runtime.NumCPU()))
	}},
	{name: event.Grader, needsHost: true, run: func(ctx context.Context, p *process) error {
		return grader.Run(ctx, p.bus, p.host, p.models, cmp.Or(int(p.Settings.GraderSlots), runtime.NumCPU()))
	}},
	{name: event.Stakeholder, run: func(ctx context.Context, p *process) error { return stakeholder.Run(ctx, p.bus, p.models) }},
	{name: event.Dispatcher, run: func(ctx context.Context, p *process) error { return dispatcher.Run(ctx, p.bus) }},
	{name: "recorder", needsLog: true, run: func(ctx context.Context, p *process) error { return recorder.Run(ctx, p.bus, p.log) }},
}

// Names lists the services.
func Names() []string {
	names := make([]string, len(services))
	for i, s := range services {
		names[i] = s.name
	}
	return names
}

func choose(a *app.App, names []string) ([]service, error) {
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			return nil, userinput.Unknown("service", name, Names())
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(services), func(s service) bool { return len(names) > 0 && !slices.Contains(names, s.name) })
	switch {
	case !pipeline.Clustered(a):
		return nil, errors.New("services need a NATS server: set FDEGYM_NATS_URL. Without one, `fdegym run` starts all that it needs")
	case a.Settings.ClickHouseURL == "" && slices.ContainsFunc(chosen, func(s service) bool { return s.needsLog }):
		return nil, errors.New("a cluster's recorder and dashboard need a log that all can reach: set FDEGYM_CLICKHOUSE_URL")
	}
	return chosen, nil
}

// Run runs the named services, or all, until ctx ends or one fails. Then it drains them.
func Run(ctx context.Context, a *app.App, names []string) error {
	chosen, err := choose(a, names)
	if err != nil {
		return app.BadInput(err)
	}
	p := &process{App: a}
	defer p.close()
	if err := p.open(ctx, chosen); err != nil {
		return err
	}
	alive, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	stopAdmin, err := p.serveAdmin(alive)
	if err != nil {
		return err
	}
	defer stopAdmin()

	for _, s := range slices.Backward(chosen) {
		running, stop := context.WithCancel(context.WithoutCancel(ctx))
		stopped := make(chan struct{})
		go func() {
			defer close(stopped)
			if err := s.run(running, p); running.Err() == nil {
				fail(fmt.Errorf("the %s stopped: %w", s.name, err))
			}
		}()
		a.Logger.Info("started", "service", s.name)
		defer func() {
			stop()
			<-stopped
			a.Logger.Info("stopped", "service", s.name)
		}()
	}
	if <-alive.Done(); ctx.Err() == nil {
		return context.Cause(alive)
	}
	a.Logger.Info("draining", "jobs", p.bus.Counts().Working, "within", a.Settings.Drain.String())
	return nil
}

func (p *process) open(ctx context.Context, chosen []service) (err error) {
	if p.models, err = pipeline.Models(); err != nil {
		return err
	}
	for _, s := range chosen {
		if s.name == dashboard {
			if p.viewer, err = viewer.Listen(ctx, p.App, ""); err != nil {
				return err
			}
		}
		if s.needsHost && p.host == nil {
			if p.host, err = pipeline.NewHost(ctx, p.App, nil); err != nil {
				return err
			}
			// A replica with no sandbox would take attempts only to void them.
			if _, err := p.host.Sandbox(ctx, ""); err != nil {
				return err
			}
		}
		if s.needsLog && p.log == nil {
			if p.log, err = p.OpenLog(ctx); err != nil {
				return err
			}
		}
	}
	role := "services"
	if len(chosen) == 1 {
		role = chosen[0].name
	}
	if role == dashboard { // it starts and works runs for people, as their commands would
		role = event.Client
	}
	p.bus, err = pipeline.Connect(ctx, p.App, role)
	return err
}

func (p *process) close() {
	if p.viewer != nil {
		p.viewer.Close()
	}
	if p.bus != nil {
		p.bus.Close()
	}
	if p.host != nil {
		p.host.Close()
	}
	if p.log != nil {
		_ = p.log.Close()
	}
}
