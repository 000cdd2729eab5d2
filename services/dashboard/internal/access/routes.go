package access

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/fdegym/fdegym/pkg/score"
)

// API is the dashboard's routes. None can be added without saying who may use it.
type API struct {
	huma   huma.API
	logger *slog.Logger
}

// NewAPI serves its OpenAPI description at /openapi.json.
func NewAPI(routes *http.ServeMux, logger *slog.Logger) API {
	config := huma.DefaultConfig("fdegym dashboard", "1")
	config.Info.Description = "Scores, runs and live events, and the workbench. Each route's x-access says who may use it."
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"bearer": {Type: "http", Scheme: "bearer"}}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[score.Weights](), reflect.TypeFor[map[string]any]())
	// The docs page would load scripts from another site, and the hooks add links to each reply.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.RejectUnknownQueryParameters = true
	return API{humago.New(routes, config), logger}
}

// Schema describes a type in the OpenAPI description.
func Schema[T any](api API) *huma.Schema {
	return api.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

// Route is one operation.
type Route struct {
	ID, Method, Path, Summary string
	Level                     Level
	// Responses describes what is not JSON.
	Responses map[string]*huma.Response
}

// mostBodyBytes holds the editor's largest file with every character escaped.
const mostBodyBytes = 7 << 20

// Handle adds a route whose handler makes the whole response.
func Handle[In, Out any](api API, route Route, handle func(context.Context, *In) (*Out, error)) {
	operation := huma.Operation{
		OperationID: route.ID, Method: route.Method, Path: "/api/v1" + route.Path, Summary: route.Summary, Responses: route.Responses,
		Extensions: map[string]any{"x-access": route.Level},
		// A deadline on reading would also cancel a request that waits for a trial or a grade.
		BodyReadTimeout: -1, MaxBodyBytes: mostBodyBytes,
	}
	if route.Level == Anyone {
		operation.MaxBodyBytes = 8 << 10
	} else {
		operation.Security = []map[string][]string{{"bearer": {}}}
	}
	operation.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		switch caller := CallerOf(ctx.Context()); {
		case caller.Meets(route.Level):
			next(ctx)
		case caller.Name == "":
			ctx.SetHeader("WWW-Authenticate", "Bearer")
			_ = huma.WriteErr(api.huma, ctx, http.StatusUnauthorized, "sign in, or send the dashboard's token as Authorization: Bearer TOKEN")
		default:
			_ = huma.WriteErr(api.huma, ctx, http.StatusForbidden, "this is for researchers")
		}
	}}
	huma.Register(api.huma, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		return out, api.problem(ctx, route, err)
	})
}

// JSON adds a route whose handler returns the body.
func JSON[In, Out any](api API, route Route, handle func(context.Context, *In) (Out, error)) {
	type reply struct{ Body Out }
	Handle(api, route, func(ctx context.Context, in *In) (*reply, error) {
		out, err := handle(ctx, in)
		return &reply{out}, err
	})
}

// problem tells the cause of a fault only to those who may read the log, since it may quote a case.
func (api API) problem(ctx context.Context, route Route, err error) error {
	if _, meant := errors.AsType[huma.StatusError](err); err == nil || meant {
		return err
	}
	if ctx.Err() == nil {
		api.logger.Error("a request failed", "route", route.ID, "error", err)
	}
	if CallerOf(ctx).Reads {
		return huma.Error500InternalServerError(err.Error())
	}
	return huma.Error500InternalServerError("the server failed; its log says why")
}

// Raw is the response of a route that needs the connection itself.
func Raw(serve func(http.ResponseWriter, *http.Request)) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humago.Unwrap(ctx)
		serve(w, r)
	}}
}

// Get is a route that changes nothing.
func Get(level Level, id, path, summary string) Route {
	return Route{ID: id, Method: http.MethodGet, Path: path, Summary: summary, Level: level}
}

// Post is a route that does.
func Post(level Level, id, path, summary string) Route {
	return Route{ID: id, Method: http.MethodPost, Path: path, Summary: summary, Level: level}
}
