// Package agenttest gives an agent under test a desk: a real sandbox and tools, with the trace in
// memory and a clock that the test sets.
package agenttest

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/toolbox"
)

// Desk is an agent.Desk.
type Desk struct {
	Workspace string
	// Clock is the agent's time.
	Clock func() time.Duration

	spec  sandbox.Spec
	start func() (*sandbox.Sandbox, error)

	mu               sync.Mutex
	trace            []event.Payload
	excused, resumed int
}

var host = sync.OnceValues(func() (spec sandbox.Spec, err error) {
	if spec.Python, err = sandbox.FindPython(context.Background(), ""); err == nil {
		spec.Kind, err = sandbox.Choose(context.Background(), sandbox.Auto, spec.Python)
	}
	return spec, err
})

// NewDesk returns a desk with an empty workspace. Its sandbox starts with the first command.
func NewDesk(t testing.TB) *Desk {
	spec, err := host()
	if err != nil {
		t.Fatal(err)
	}
	spec.Dir, spec.TempDir = t.TempDir(), t.TempDir()
	d := &Desk{Workspace: spec.Dir, Clock: func() time.Duration { return 0 }, spec: spec}
	d.start = sync.OnceValues(func() (*sandbox.Sandbox, error) {
		box, err := sandbox.Start(t.Context(), d.spec)
		if err == nil {
			t.Cleanup(func() { box.Close() })
		}
		return box, err
	})
	return d
}

// Use runs a tool and records the call.
func (d *Desk) Use(ctx context.Context, request event.ToolRequest) (event.ToolCall, error) {
	call, err := toolbox.New(d.Workspace, d).Call(ctx, request)
	if err != nil {
		return call, err
	}
	return call, d.Record(ctx, time.Now(), call)
}

// Allow widens the sandbox that is yet to start.
func (d *Desk) Allow(readOnly []string, ports []int) { d.spec.ReadOnly, d.spec.Ports = readOnly, ports }

// Exec runs a command in the sandbox.
func (d *Desk) Exec(ctx context.Context, command sandbox.Command) (sandbox.Result, error) {
	box, err := d.start()
	if err != nil {
		return sandbox.Result{}, err
	}
	return box.Exec(ctx, command)
}

// Record adds to the trace what can be made into an event.
func (d *Desk) Record(_ context.Context, at time.Time, payload event.Payload) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.trace = append(d.trace, payload)
	_, err := event.New(event.Source{}, len(d.trace), at, payload)
	return err
}

// Elapsed reads Clock.
func (d *Desk) Elapsed() time.Duration { return d.Clock() }

// Excuse is counted for Excused.
func (d *Desk) Excuse() (resume func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.excused++
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.resumed++
	}
}

// Excused returns how often the clock was stopped, and how often it was started again.
func (d *Desk) Excused() (stopped, resumed int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.excused, d.resumed
}

// Recorded returns the trace's payloads of one type.
func Recorded[P event.Payload](d *Desk) []P {
	d.mu.Lock()
	defer d.mu.Unlock()
	var found []P
	for _, payload := range d.trace {
		if typed, ok := payload.(P); ok {
			found = append(found, typed)
		}
	}
	return found
}
