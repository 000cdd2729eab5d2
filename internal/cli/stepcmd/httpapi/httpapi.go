// Package httpapi offers the runs of outside agents as HTTP routes: reset, step and submit.
package httpapi

import (
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/internal/gym"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/steps"
)

// DescriptionPath serves the OpenAPI description.
const DescriptionPath = "/openapi.json"

// Config is what the server's operator has chosen.
type Config struct {
	Gym *gym.Gym
	// Defaults fill in what a reset leaves out, or cannot choose.
	Defaults gym.Options
	Tasks    []*scenario.Task
	// MaxRuns is how many runs may be open at once.
	MaxRuns int
}

type server struct {
	Config
	seats *seats
}

// Handler serves the routes. The caller checks the bearer token.
func Handler(config Config) http.Handler {
	description := huma.DefaultConfig("fdegym steps", "1")
	description.Info.Description = "Work a task step by step. Every run that is started counts, and " +
		"nothing reveals a price, a fact id or a score before it is submitted."
	description.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"bearer": {Type: "http", Scheme: "bearer"}}
	description.Security = []map[string][]string{{"bearer": {}}}
	// The docs page would load scripts from another site, and the hooks add links to each reply.
	description.DocsPath, description.SchemasPath, description.CreateHooks = "", "", nil

	routes := http.NewServeMux()
	api, s := humago.New(routes, description), &server{Config: config, seats: newSeats(config.MaxRuns)}
	huma.Register(api, operation("tasks", http.MethodGet, "/v1/tasks", "List the tasks"), s.tasks)
	huma.Register(api, operation("reset", http.MethodPost, "/v1/reset", "Start a run", http.StatusTooManyRequests), s.reset)
	huma.Register(api, operation("step", http.MethodPost, "/v1/runs/{run}/step", "Use one of the five tools", http.StatusNotFound), s.step)
	huma.Register(api, operation("submit", http.MethodPost, "/v1/runs/{run}/submit",
		"End a run and get its reward, or get that again", http.StatusNotFound), s.submit)
	return routes
}

func operation(id, method, path, summary string, statuses ...int) huma.Operation {
	return huma.Operation{
		OperationID: id, Method: method, Path: path, Summary: summary, Errors: append(statuses, http.StatusUnauthorized),
		// A deadline on reading would also cancel a request that waits for its grade.
		MaxBodyBytes: steps.MaxRequestBytes, BodyReadTimeout: -1,
	}
}

func problem(err error) error {
	const badInput = 2
	switch {
	case errors.Is(err, steps.ErrUnknown):
		return huma.Error404NotFound(steps.ErrUnknown.Error())
	case errors.Is(err, steps.ErrRefused), app.ExitStatus(err) == badInput:
		return huma.Error422UnprocessableEntity(err.Error())
	}
	return huma.Error500InternalServerError(err.Error())
}
