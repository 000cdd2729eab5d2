package adapter

import (
	"cmp"
	"context"
	"crypto/rand"
	"path/filepath"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/customer"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/loopback"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/pkg/routing"
	"github.com/fdegym/fdegym/pkg/workspace"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
)

// The folders of an attempt. The sandbox sees the first two.
const (
	workspaceFolder = "workspace"
	tempFolder      = "tmp"
	recordsFolder   = "records"
)

// attempt is one try at a run.
type attempt struct {
	*service
	work *bus.Work

	world *pyhost.World
	dir   string
	// base is the workspace as the case built it, and handed as the agent got it.
	base, handed filetree.Tree
	site         *customer.Site
	desk         *desk
	contacts     *contacts
}

func (a *attempt) path(folder string) string { return filepath.Join(a.dir, folder) }

func (a *attempt) run(ctx context.Context) (err error) {
	if a.world, err = a.host.World(ctx, a.bus.Blobs(a.work.Source.Plan), a.work.Run); err != nil {
		return err
	}
	if a.base, err = a.built.Get(ctx, a.world.Key(), func() (filetree.Tree, error) { return a.world.Build(ctx) }); err != nil {
		return err
	}
	var remove func()
	if a.dir, remove, err = a.host.TempDir(workspaceFolder, tempFolder, recordsFolder); err != nil {
		return err
	}
	defer remove()
	a.site, err = customer.Open(ctx, customer.Config{
		World: a.world, Mode: customer.Dev, RunDir: a.path(recordsFolder), Models: a.models, Record: a.work.Record, Broke: a.work.Break,
	})
	if err != nil {
		return err
	}
	outcome, err := a.engage(ctx)
	if err != nil {
		a.work.Break(err) // so that no model call keeps the site open
	}
	if _, closeErr := a.site.Close(ctx); err != nil || closeErr != nil {
		return cmp.Or(err, closeErr)
	}
	return a.deliver(ctx, outcome)
}

// engage hands the workspace over and lets the agent work. When it returns, nothing of the
// agent's runs.
func (a *attempt) engage(ctx context.Context) (outcome agent.Outcome, err error) {
	spec, err := a.host.Sandbox(ctx, a.work.Run.Sandbox)
	if err != nil {
		return outcome, err
	}
	spec.Dir, spec.TempDir = a.path(workspaceFolder), a.path(tempFolder)
	a.desk = newDesk(a.work, spec)
	defer a.desk.close()
	a.contacts = &contacts{attempt: a, client: contact.NewClient(a.bus, a.work.Job)}
	defer a.contacts.endTrials()

	token := rand.Text()
	server, err := loopback.Serve(a.contacts.routes(ctx, token))
	if err != nil {
		return outcome, err
	}
	defer server.Close()
	a.desk.Allow(nil, append(a.site.Access("").Ports, server.Port))

	brief, err := workspace.Brief(a.world.Task, a.work.Run)
	if err != nil {
		return outcome, err
	}
	a.handed = a.base.With(workspace.Desk(a.world.Task, brief, server.Port, token)).With(a.site.Wiring())
	if err := a.handed.Write(spec.Dir); err != nil {
		return outcome, err
	}
	err = a.work.Emit(ctx, time.Now(), event.Briefed{
		Brief: brief, ScenarioHash: a.work.Run.Task.ScenarioHash, Router: routing.Name(a.world.Task.Cast, a.work.Run.RouterModel),
		Sandbox: string(spec.Kind), Python: spec.Python.Version,
	})
	if err != nil {
		return outcome, err
	}
	a.desk.startClock()
	defer func() { a.desk.Excuse() }() // the clock stops for good
	if outcome, err = a.drive(ctx); err != nil {
		a.work.Break(err) // so that no contact keeps the server open
	}
	return outcome, err
}
