package recorder

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/sqlite"
)

// deaf is a log whose inserts land but whose answers are lost, as when a recorder dies between
// insert and acknowledgement.
type deaf struct {
	eventlog.Log
	appended func()
}

func (d *deaf) Append(ctx context.Context, events []event.Event) error {
	err := d.Log.Append(ctx, events)
	d.appended()
	return errors.Join(err, errors.New("no answer"))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryEventIsRecordedOnceWithItsBlobs(t *testing.T) {
	ctx, b := t.Context(), bustest.Start(t, bus.Options{Lease: 200 * time.Millisecond})
	log := must(sqlite.Open(ctx, filepath.Join(t.TempDir(), "log.db")))
	defer log.Close()
	source, long := event.Source{Experiment: "e", Plan: "p", Run: "p-1", Attempt: 1, Producer: event.Adapter}, strings.Repeat("x", 2<<20)
	for n, output := range []string{"short", long, "from a later version"} {
		e := must(event.New(source, n+1, time.Now(), event.ToolCall{Output: output}))
		if n == 2 {
			e.Kind = "unheard_of"
		}
		must(b.Publish(ctx, e))
	}

	dying, die := context.WithCancel(ctx)
	if err := Run(dying, b, &deaf{log, die}); err != nil {
		t.Fatal(err)
	}
	stop := bustest.Serve(t, func(ctx context.Context) error { return Run(ctx, b, log) })
	if err := must(b.Backlog(ctx, must(log.ID(ctx)))).Await(ctx); err != nil {
		t.Fatal(err)
	}
	stop()

	var recorded []event.Event
	for e, err := range log.Events(ctx, eventlog.Filter{}) {
		recorded = append(recorded, must(e, err))
	}
	if len(recorded) != 3 || recorded[2].Kind != "unheard_of" {
		t.Fatalf("recorded %d events", len(recorded))
	}
	if got := must(must(event.Inflate(ctx, recorded[1], log)).Decode()); got.(*event.ToolCall).Output != long {
		t.Error("the long output is not whole in the log")
	}
}
