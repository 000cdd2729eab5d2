package dashboard

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/nats-io/nats.go"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/services/dashboard/internal/access"
	"github.com/fdegym/fdegym/services/dashboard/internal/live"
	"github.com/fdegym/fdegym/services/dashboard/internal/runcache"
	"github.com/fdegym/fdegym/services/dashboard/internal/stream"
)

const statusInterval = 250 * time.Millisecond

// feeds serves what is under way: every event, and the status that they add up to.
type feeds struct {
	tracker live.Tracker
	runs    *runcache.Cache
	hub     *stream.Hub

	mu sync.Mutex
	// frame is the status as of framed, which all viewers share.
	frame  []byte
	framed time.Time
}

func follow(ctx context.Context, background *sync.WaitGroup, config Config, runs *runcache.Cache) (*feeds, error) {
	f := &feeds{runs: runs}
	var journal stream.Journal
	name := "nats"
	if numbered, isNumbered := config.Log.(eventlog.Numbered); config.Cluster != nil {
		journal = stream.Cluster{Bus: config.Cluster}
	} else if isNumbered {
		journal, name = stream.Logged{Numbered: numbered}, "log"
	} else {
		relay := stream.NewRelay()
		journal, name, f.tracker.Relay = relay, "relay", relay.Add
	}
	id, err := config.Log.ID(ctx)
	if err != nil {
		return nil, err
	}
	agentOf := func(source event.Source) (event.Agent, bool) { return f.agentOf(ctx, source) }
	if f.hub, err = stream.NewHub(ctx, journal, event.Hash([]byte(name + id))[:8], agentOf); err != nil {
		return nil, err
	}
	background.Go(func() { f.hub.Run(ctx) })
	background.Go(func() {
		if config.Cluster == nil {
			f.tracker.FollowFolders(ctx, config.Folders)
		} else if err := f.tracker.Follow(ctx, config.Cluster); ctx.Err() == nil {
			config.Logger.Error("the dashboard no longer follows NATS", "error", cmp.Or(err, nats.ErrConnectionClosed))
		}
	})
	return f, nil
}

func (f *feeds) agentOf(ctx context.Context, source event.Source) (event.Agent, bool) {
	if agent, known := f.tracker.Agent(source); known {
		return agent, true
	}
	if snapshot, err := f.runs.Get(ctx); err == nil {
		if run := snapshot.Find(source.Run); run != nil {
			return run.Agent.Agent, true
		}
	}
	return event.Agent{}, false
}

func (f *feeds) register(api access.API) {
	streamOf := func(route access.Route, data *huma.Schema) access.Route {
		route.Responses = map[string]*huma.Response{"200": {
			Description: "Server-sent events, whose data has this schema.", Content: map[string]*huma.MediaType{"text/event-stream": {Schema: data}},
		}}
		return route
	}
	access.JSON(api, access.Get(access.Reader, "live", "/live", "Say what is under way"),
		func(context.Context, *struct{}) (live.Status, error) { return f.status(), nil })
	access.Handle(api, streamOf(access.Get(access.Reader, "live-stream", "/live/stream", "Send what is under way, whenever it changes"),
		access.Schema[live.Status](api)), f.streamStatus)
	access.Handle(api, streamOf(access.Get(access.Reader, "events", "/events", "Send each event once, from now or from Last-Event-ID on"),
		access.Schema[stream.Streamed](api)), f.streamEvents)
}

func (f *feeds) status() live.Status {
	status, snapshot := f.tracker.Status(), f.runs.Peek()
	if status.Revision = snapshot.Revision; snapshot.Err != nil {
		status.Faults = append(status.Faults, snapshot.Err.Error())
	}
	return status
}

func (f *feeds) statusFrame() []byte {
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(f.framed) > statusInterval/2 {
		data, _ := event.Marshal(f.status()) // its numbers came from JSON
		f.frame, f.framed = fmt.Appendf(nil, "retry: 1000\ndata: %s\n\n", data), time.Now()
	}
	return f.frame
}

func (f *feeds) streamStatus(ctx context.Context, _ *struct{}) (*huma.StreamResponse, error) {
	return access.Raw(func(w http.ResponseWriter, _ *http.Request) {
		var sent []byte
		var sentAt time.Time
		for sender, ticks := stream.NewSender(w), time.Tick(statusInterval); ctx.Err() == nil; <-ticks {
			if frame := f.statusFrame(); !bytes.Equal(frame, sent) || time.Since(sentAt) > stream.KeepAlive {
				if sent, sentAt = frame, time.Now(); sender.Send(frame) != nil {
					return
				}
			}
		}
	}), nil
}

func (f *feeds) streamEvents(ctx context.Context, in *struct {
	stream.Filter
	LastID string `header:"Last-Event-ID"`
	After  string `query:"after" doc:"Stands in for Last-Event-ID on a first connection, where a browser cannot set that."`
},
) (*huma.StreamResponse, error) {
	return access.Raw(func(w http.ResponseWriter, _ *http.Request) {
		_ = f.hub.Serve(ctx, stream.NewSender(w), cmp.Or(in.LastID, in.After), in.Filter) // the viewer has gone, and may resume
	}), nil
}
