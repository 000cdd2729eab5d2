// Package pipeline wires the services together for a command: in this process around an embedded
// NATS server, or by joining a cluster.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/fdegym/fdegym/internal/app"
	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/embedded"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/pyhost"
	"github.com/fdegym/fdegym/services/recorder"
)

// recordingPatience is how long a command waits for its last events to reach the log.
const recordingPatience = time.Minute

// Pipeline is a command's connection to the services.
type Pipeline struct {
	Bus *bus.Bus
	// Host is set by Prepare.
	Host *pyhost.Host

	app     *app.App
	log     eventlog.Log
	backlog *bus.Backlog
	// server is nil in a cluster.
	server *embedded.Server
	// failed ends when a service of this process does.
	failed context.Context
	fail   context.CancelCauseFunc
	// workers are stopped before the recorder, so that their last events reach the log.
	workers, recorder services
}

// services is a group of this process's services.
type services struct {
	stops   []func()
	running sync.WaitGroup
}

// Clustered reports whether the services run elsewhere.
func Clustered(a *app.App) bool { return a.Settings.NATSURL != "" }

// Open joins the cluster, or starts an embedded server and a recorder. The key names the server's
// folder; while one command holds a key, the error for another wraps embedded.ErrOwned.
func Open(ctx context.Context, a *app.App, log eventlog.Log, key string) (*Pipeline, error) {
	if Clustered(a) {
		return join(ctx, a, log)
	}
	dir, err := folder(ctx, a, log, key)
	if err != nil {
		return nil, err
	}
	server, err := embedded.Create(dir)
	if err != nil {
		return nil, err
	}
	return around(ctx, a, log, server, dir)
}

// Attach connects to the services that hold a key, without starting any. With no cluster and no
// such command running, the error wraps fs.ErrNotExist.
func Attach(ctx context.Context, a *app.App, log eventlog.Log, key string) (*Pipeline, error) {
	if Clustered(a) {
		return join(ctx, a, log)
	}
	dir, err := folder(ctx, a, log, key)
	if err != nil {
		return nil, err
	}
	b, err := embedded.Attach(ctx, dir, bus.Options{Logger: a.Logger})
	if err != nil {
		return nil, err
	}
	return connected(ctx, a, log, b)
}

func join(ctx context.Context, a *app.App, log eventlog.Log) (*Pipeline, error) {
	if a.Settings.ClickHouseURL == "" {
		return nil, app.BadInput(errors.New("FDEGYM_NATS_URL joins a cluster, whose log must be named too: set FDEGYM_CLICKHOUSE_URL"))
	}
	b, err := Connect(ctx, a, event.Client)
	if err != nil {
		return nil, err
	}
	return connected(ctx, a, log, b)
}

func connected(ctx context.Context, a *app.App, log eventlog.Log, b *bus.Bus) (*Pipeline, error) {
	p := &Pipeline{Bus: b, app: a, log: log}
	p.failed, p.fail = context.WithCancelCause(context.Background())
	id, err := log.ID(ctx)
	if err == nil {
		p.backlog, err = b.Backlog(ctx, id)
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return p, nil
}

// around takes over a server, and records what it holds.
func around(ctx context.Context, a *app.App, log eventlog.Log, server *embedded.Server, dir string) (p *Pipeline, err error) {
	b, err := embedded.Attach(ctx, dir, bus.Options{Logger: a.Logger})
	if err == nil {
		p, err = connected(ctx, a, log, b)
	}
	if err == nil {
		if err = p.backlog.Reclaim(ctx); err != nil {
			b.Close()
		}
	}
	if err != nil {
		server.Stop()
		return nil, err
	}
	p.server = server
	p.start(&p.recorder, "recorder", func(ctx context.Context) error { return recorder.Run(ctx, b, log) })
	p.start(&p.recorder, "NATS server", server.Watch)
	return p, nil
}

// Folders is where embedded servers keep their streams. It is apart for each log, so that events never reach another than their own.
func Folders(ctx context.Context, a *app.App, log eventlog.Log) (string, error) {
	id, err := log.ID(ctx)
	return filepath.Join(a.Settings.Data, "streams", event.Hash([]byte(id))[:16]), err
}

func folder(ctx context.Context, a *app.App, log eventlog.Log, key string) (string, error) {
	parent, err := Folders(ctx, a, log)
	return filepath.Join(parent, event.Hash([]byte(key))[:16]), err
}

// start runs a service until its group is stopped. An interrupt does not reach it, so that the
// command can wind its work down in order.
func (p *Pipeline) start(group *services, name string, run func(context.Context) error) {
	ctx, stop := context.WithCancel(context.Background())
	group.stops = append(group.stops, stop)
	group.running.Go(func() {
		if err := run(ctx); ctx.Err() == nil {
			p.fail(fmt.Errorf("the %s stopped: %w", name, err))
		}
	})
}

func (s *services) stop() {
	for _, stop := range s.stops {
		stop()
	}
	s.running.Wait()
}

// Recorded returns when all events so far are in the log.
func (p *Pipeline) Recorded(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, recordingPatience, errors.New("the log is not taking them"))
	defer cancel()
	defer context.AfterFunc(p.failed, cancel)()
	return p.backlog.Await(ctx)
}

// Close stops this process's services. Their folder goes once all that it holds is in the log.
func (p *Pipeline) Close() error {
	defer p.fail(nil)
	if p.server == nil {
		p.Bus.Close()
		return nil
	}
	if p.server.Deleted() {
		p.Bus.Close() // or the services would go on trying to store their last events
	}
	if p.workers.stop(); p.Host != nil {
		p.Host.Close()
	}
	err := p.Recorded(context.Background())
	p.recorder.stop()
	p.Bus.Close()
	switch {
	case p.server.Deleted():
		err = fmt.Errorf("events that had not reached the log went with %s", p.app.Settings.Data)
	case err != nil:
		err = fmt.Errorf("%w; they are kept in %s, and the next command records them", err, p.app.Settings.Data)
	default:
		return p.server.Remove()
	}
	p.server.Stop()
	return err
}
