package live

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/embedded"
	"github.com/fdegym/fdegym/pkg/event"
)

const (
	loadInterval = 500 * time.Millisecond
	scanInterval = 200 * time.Millisecond
	patience     = 5 * time.Second
)

// Follow tracks a deployment from the first event that it holds, until ctx ends or the connection
// is closed for good.
func (t *Tracker) Follow(ctx context.Context, b *bus.Bus) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	feed, err := b.Follow(ctx, bus.Everything, 0)
	if err != nil {
		return err
	}
	d, leave := t.join()
	defer leave()
	go func() {
		defer stop()
		t.measure(ctx, b, d)
	}()
	for {
		select {
		case next := <-feed:
			t.take(ctx, b, d, next.Event)
		case <-ctx.Done():
			for len(feed) > 0 {
				t.take(ctx, b, d, (<-feed).Event)
			}
			return nil
		}
	}
}

func (t *Tracker) take(ctx context.Context, b *bus.Bus, d *deployment, e event.Event) {
	payload, err := e.Decode()
	if e.Kind == event.KindPlanSubmitted { // its lists may be in blobs
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		payload, err = b.Payload(ctx, e)
	}
	if err == nil {
		t.apply(d, e, payload)
	}
	if t.Relay != nil {
		t.Relay(e)
	}
}

// measure keeps the recorders' lag up to date.
func (t *Tracker) measure(ctx context.Context, b *bus.Bus, d *deployment) {
	for ticks := time.Tick(loadInterval); ; {
		asking, cancel := context.WithTimeout(ctx, patience)
		load, err := b.Load(asking)
		if cancel(); errors.Is(err, nats.ErrConnectionClosed) {
			return
		}
		t.change(func() { d.unrecorded, d.silent = load.Unrecorded, err != nil })
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

// FollowFolders tracks the commands whose embedded servers come and go in a folder, until ctx ends.
func (t *Tracker) FollowFolders(ctx context.Context, parent string) {
	var followers sync.WaitGroup
	defer followers.Wait()
	var followed sync.Map
	for ticks := time.Tick(scanInterval); ; {
		entries, _ := os.ReadDir(parent) // no folder, no commands
		for _, entry := range entries {
			if name := entry.Name(); !strings.HasPrefix(name, ".") {
				if _, taken := followed.LoadOrStore(name, true); !taken {
					followers.Go(func() {
						defer followed.Delete(name)
						t.followFolder(ctx, filepath.Join(parent, name))
					})
				}
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

// followFolder drops its errors: the owner is starting, has left or has died, and the next scan shows which.
func (t *Tracker) followFolder(ctx context.Context, dir string) {
	attaching, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if b, err := embedded.Attach(attaching, dir, bus.Options{Logger: slog.New(slog.DiscardHandler)}); err == nil {
		defer b.Close()
		_ = t.Follow(ctx, b)
	}
}
