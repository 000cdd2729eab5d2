// Package dashboard serves the log and what is under way to browsers and programs, and the
// workbench to people.
package dashboard

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/services/dashboard/internal/access"
	"github.com/fdegym/fdegym/services/dashboard/internal/research"
	"github.com/fdegym/fdegym/services/dashboard/internal/runcache"
	"github.com/fdegym/fdegym/services/dashboard/internal/workbench"
)

// Gate says who may use a dashboard.
type Gate = access.Gate

// Workbench says how people's runs are started and ended.
type Workbench = workbench.Config

// Config describes one dashboard.
type Config struct {
	Log eventlog.Log
	// Cluster is the deployment to follow. With none, it follows the embedded servers in Folders.
	Cluster   *bus.Bus
	Folders   string
	Gate      Gate
	Workbench Workbench
	Logger    *slog.Logger
}

// Run serves until ctx ends.
func Run(ctx context.Context, listener net.Listener, config Config) error {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	runs := runcache.New(config.Log)
	feeds, err := follow(ctx, &background, config, runs)
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	api := access.NewAPI(routes, config.Logger)
	config.Gate.Register(api)
	feeds.register(api)
	research.Register(api, config.Log, runs, config.Gate.Owner)
	bench := workbench.New(api, config.Workbench, config.Log, runs, config.Logger)
	if err := addPages(routes, &config.Gate); err != nil {
		return err
	}
	background.Go(func() { runs.Keep(ctx) })
	background.Go(func() { bench.EndIdleRuns(ctx) })

	server := &http.Server{
		Handler: withHeaders(config.Gate.Guard(routes)), ReadHeaderTimeout: time.Minute, IdleTimeout: 5 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    slog.NewLogLogger(config.Logger.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// The requests' contexts have ended too, so this only lets them say so.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = server.Shutdown(grace)
	return server.Close()
}
