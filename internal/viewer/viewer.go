// Package viewer sets a dashboard up from the settings, for `view` and `serve` alike.
package viewer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/fdegym/fdegym/internal/accounts"
	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/gym"
	"github.com/fdegym/fdegym/internal/pipeline"
	"github.com/fdegym/fdegym/internal/planner"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/services/dashboard"
)

// longestRun is fixed, because runs under different limits are not pooled.
const longestRun = 12 * time.Hour

// Viewer is a dashboard that listens, and has yet to answer.
type Viewer struct {
	app      *app.App
	listener net.Listener
	config   dashboard.Config
}

// Listen checks the settings and takes the address. The owner is whoever holds the token; empty
// means this user. The caller closes the Viewer.
func Listen(ctx context.Context, a *app.App, owner string) (_ *Viewer, err error) {
	s := a.Settings
	v := &Viewer{app: a, config: dashboard.Config{Logger: a.Logger, Workbench: dashboard.Workbench{OpenRuns: int(s.OpenRuns), Idle: s.Idle}}}
	if s.Idle < time.Second {
		return nil, app.BadInput(errors.New("FDEGYM_WORKBENCH_IDLE must be at least 1s"))
	}
	if v.config.Workbench.Catalog, err = app.Catalog(s.Scenarios); err != nil {
		return nil, err
	}
	resolved, err := net.ResolveTCPAddr("tcp", app.ListenAddress(s.DashboardAddr))
	if err != nil {
		return nil, app.BadInput(fmt.Errorf("the dashboard's address: %w", err))
	}
	if v.config.Gate, err = gateOf(s, resolved.IP.IsLoopback(), owner); err != nil {
		return nil, err
	}
	if v.listener, err = net.ListenTCP("tcp", resolved); err != nil {
		return nil, app.BadInput(fmt.Errorf("%w; choose another address with --addr or FDEGYM_DASHBOARD_ADDR", err))
	}
	if s.Accounts {
		if v.config.Gate.Accounts, err = accounts.Open(ctx, s.Data); err != nil {
			v.Close()
			return nil, err
		}
	}
	return v, nil
}

// Address is where it listens.
func (v *Viewer) Address() string { return v.listener.Addr().String() }

// Link opens the dashboard. It signs its owner in, unless people have accounts or the token is the user's own secret.
func (v *Viewer) Link() string {
	link := BaseURL(v.app.Settings, v.Address()) + "/"
	if s := v.app.Settings; !s.Accounts && s.DashboardToken == "" {
		link += "?token=" + url.QueryEscape(v.config.Gate.Token)
	}
	return link
}

// BaseURL is how browsers reach a dashboard that listens at an address.
func BaseURL(s app.Settings, address string) string {
	if s.DashboardURL != "" {
		return strings.TrimSuffix(s.DashboardURL, "/")
	}
	if host, port, err := net.SplitHostPort(address); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		address = net.JoinHostPort("127.0.0.1", port)
	}
	return "http://" + address
}

// Run serves until ctx ends. It calls ready once it has reached all that it needs.
func (v *Viewer) Run(ctx context.Context, log eventlog.Log, ready func()) (err error) {
	config, s := v.config, v.app.Settings
	config.Log = log
	config.Workbench.Gym = peoplesGym{gym.On(v.app, log), gym.Options{
		Name: planner.Workbench, MaxTime: longestRun, Scenarios: s.Scenarios,
		Conditions: event.Conditions{RouterModel: s.RouterModel, CaseModel: s.CaseModel, Sandbox: "auto", DiscloseCosts: "none"},
	}}
	if pipeline.Clustered(v.app) {
		p, err := pipeline.Attach(ctx, v.app, log, "")
		if err != nil {
			return err
		}
		defer p.Close()
		config.Cluster = p.Bus
	} else if config.Folders, err = pipeline.Folders(ctx, v.app, log); err != nil {
		return err
	}
	ready()
	return dashboard.Run(ctx, v.listener, config)
}

// Close frees the address and the accounts.
func (v *Viewer) Close() {
	_ = v.listener.Close()
	if store := v.config.Gate.Accounts; store != nil {
		_ = store.Close()
	}
}

// peoplesGym starts every run under the same options.
type peoplesGym struct {
	*gym.Gym
	options gym.Options
}

func (g peoplesGym) Start(ctx context.Context, task, level string, agent event.Agent) (string, error) {
	o := g.options
	o.Task, o.Level, o.Agent, o.Person, o.Practice = task, level, agent.Label, agent.Person, agent.Practice
	started, err := g.Gym.Start(ctx, o)
	return started.Run, err
}
