// Package workbench holds the routes by which a person works a task in the browser. It keeps no
// record of its own: the log says whose a run is, and an adapter holds the workspace.
package workbench

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/services/dashboard/internal/access"
	"github.com/fdegym/fdegym/services/dashboard/internal/runcache"
)

// Gym starts and reaches the runs of outside agents.
type Gym interface {
	// Start returns the run's id once its workspace is ready. Of the agent it reads Label, Person and Practice.
	Start(ctx context.Context, task, level string, agent event.Agent) (string, error)
	// With and Submit are as in steps.Run. Submit waits for the verdict.
	With(ctx context.Context, run string, work func(*steps.Run) error) error
	Submit(ctx context.Context, run, summary string) (steps.Verdict, error)
}

// Config is what the dashboard's operator has chosen.
type Config struct {
	Gym     Gym
	Catalog *scenario.Catalog
	// OpenRuns is how many a person may have at once.
	OpenRuns int
	// Idle is the time after which a run that nobody touches is submitted as it stands.
	Idle time.Duration
}

// Workbench is safe for concurrent use.
type Workbench struct {
	Config
	log    eventlog.Log
	runs   *runcache.Cache
	logger *slog.Logger
	cases  func() ([]*scenario.Scenario, error)

	// starting has the people for whom a run is being started.
	starting  sync.Map
	touches   touches
	terminals terminals
}

// New adds the routes.
func New(api access.API, config Config, log eventlog.Log, runs *runcache.Cache, logger *slog.Logger) *Workbench {
	w := &Workbench{Config: config, log: log, runs: runs, logger: logger}
	w.cases = sync.OnceValues(w.loadCases)
	route := func(method, id, path, summary string) access.Route {
		return access.Route{ID: "workbench-" + id, Method: method, Path: "/workbench" + path, Summary: summary, Level: access.Member}
	}
	const get, post, run = http.MethodGet, http.MethodPost, "/runs/{run}"
	access.JSON(api, route(get, "library", "/cases", "List the cases, with the caller's runs of each"), w.library)
	access.JSON(api, route(post, "start", "/runs", "Start a case, in a variant that the caller has not seen"), w.start)
	access.JSON(api, route(get, "run", run, "Say how far a run is, and once it is graded, how it went"), w.run)
	access.JSON(api, route(get, "office", run+"/office", "Give the directory, the clock and all contacts so far"), w.office)
	access.JSON(api, route(post, "contact", run+"/contacts", "Write to someone, read the inbox, wait or run a trial"), w.contact)
	access.JSON(api, route(get, "files", run+"/files", "List the workspace"), w.files)
	access.JSON(api, route(get, "open", run+"/file", "Read a text file"), w.open)
	access.JSON(api, route(http.MethodPut, "save", run+"/file", "Write a text file"), w.save)
	access.JSON(api, route(get, "table", run+"/table", "Read a page of a SQLite table"), w.table)
	access.JSON(api, route(get, "changes", run+"/changes", "Say what has changed in the workspace"), w.changes)
	access.Handle(api, route(get, "terminal", run+"/terminal", "Attach to the run's shell, over a WebSocket"), w.terminal)
	access.JSON(api, route(post, "submit", run+"/submit", "End the work, and wait for the verdict"), w.submit)
	return w
}

const labelPrefix, practiceSuffix = "person:", " (practice)"

func agentFor(name string, practice bool) event.Agent {
	agent := event.Agent{Label: labelPrefix + name, Person: true, Practice: practice}
	if practice {
		agent.Label += practiceSuffix
	}
	return agent
}

func owns(name string, run *results.Run) bool {
	label, _ := strings.CutSuffix(run.Agent.Label, practiceSuffix)
	return run.Agent.Person && label == labelPrefix+name
}

func isOpen(run *results.Run) bool { return run.Status == results.Pending && !run.Delivered }

// OwnRun names one of the caller's runs.
type OwnRun struct {
	Run string `path:"run"`
}

// own does not tell another's run from one that does not exist. Even a researcher cannot work on it.
func (w *Workbench) own(ctx context.Context, id string) (*results.Run, error) {
	run, err := w.runs.Find(ctx, id)
	if err == nil && (run == nil || !owns(access.CallerOf(ctx).Name, run)) {
		return nil, huma.Error404NotFound("you have no run with that id")
	}
	return run, err
}

// step does something in one of the caller's open runs.
func step[T any](ctx context.Context, w *Workbench, id string, do func(*steps.Run) (T, error)) (answer T, err error) {
	if _, err := w.own(ctx, id); err != nil {
		return answer, err
	}
	w.touches.touch(id)
	err = w.Gym.With(ctx, id, func(run *steps.Run) (err error) {
		answer, err = do(run)
		return err
	})
	switch {
	case errors.Is(err, steps.ErrOver):
		err = huma.Error409Conflict(steps.ErrOver.Error())
	case errors.Is(err, steps.ErrRefused):
		err = huma.Error422UnprocessableEntity(strings.TrimPrefix(err.Error(), steps.ErrRefused.Error()+": "))
	}
	return answer, err
}
