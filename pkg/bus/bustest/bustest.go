// Package bustest gives tests a real NATS server of their own.
package bustest

import (
	"context"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/embedded"
	"github.com/fdegym/fdegym/pkg/event"
)

// Start returns a connection to a server that ends with the test.
func Start(t testing.TB, options bus.Options) *bus.Bus {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "streams")
	server, err := embedded.Create(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Stop)
	options.Logger = slog.New(slog.DiscardHandler)
	b, err := embedded.Attach(t.Context(), dir, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// Serve runs a service until the test ends or stop is called, which waits for it.
func Serve(t testing.TB, service func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := service(ctx); err != nil && ctx.Err() == nil {
			t.Errorf("a service failed: %v", err)
		}
	}()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	return stop
}

// Until returns the selected events up to and including the first of a kind.
func Until(t testing.TB, b *bus.Bus, filter bus.Filter, kind event.Kind) []event.Event {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	feed, err := b.Follow(ctx, filter, 0)
	if err != nil {
		t.Fatal(err)
	}
	for events := []event.Event(nil); ; {
		select {
		case next := <-feed:
			if events = append(events, next.Event); next.Kind == kind {
				return events
			}
		case <-ctx.Done():
			t.Fatalf("no %s among %d events", kind, len(events))
		}
	}
}

// Await returns once a condition holds.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came true that " + what)
		}
	}
}
