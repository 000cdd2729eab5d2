package adapter

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/toolbox"
)

// desk implements agent.Desk. Its sandbox starts with the first command, which some agents never give.
type desk struct {
	*bus.Work
	clock
	tools *toolbox.Box

	mu      sync.Mutex
	spec    sandbox.Spec
	sandbox *sandbox.Sandbox
	closed  bool
}

func newDesk(work *bus.Work, spec sandbox.Spec) *desk {
	d := &desk{Work: work, spec: spec}
	d.tools = toolbox.New(spec.Dir, d)
	return d
}

func (d *desk) Use(ctx context.Context, request event.ToolRequest) (event.ToolCall, error) {
	began := time.Now()
	call, err := d.tools.Call(ctx, request)
	if err != nil {
		return call, err
	}
	return call, d.Record(ctx, began, call)
}

// Record stops the agent's clock, since JetStream may be full or out of reach for any time.
func (d *desk) Record(ctx context.Context, at time.Time, payload event.Payload) error {
	defer d.Excuse()()
	return d.Work.Record(ctx, at, payload)
}

func (d *desk) Allow(readOnly []string, ports []int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.spec.ReadOnly, d.spec.Ports = slices.Concat(d.spec.ReadOnly, readOnly), slices.Concat(d.spec.Ports, ports)
}

func (d *desk) Exec(ctx context.Context, command sandbox.Command) (sandbox.Result, error) {
	box, err := d.started(ctx)
	if err != nil {
		return sandbox.Result{}, err
	}
	return box.Exec(ctx, command)
}

func (d *desk) started(ctx context.Context) (_ *sandbox.Sandbox, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return nil, errors.New("the engagement is over")
	}
	if d.sandbox == nil {
		defer d.Excuse()()
		d.sandbox, err = sandbox.Start(ctx, d.spec)
	}
	return d.sandbox, err
}

// pause stops the agent's processes until resume is called.
func (d *desk) pause(ctx context.Context) (resume func(), err error) {
	d.mu.Lock()
	if d.sandbox == nil {
		return d.mu.Unlock, nil // none may start meanwhile
	}
	defer d.mu.Unlock()
	return d.sandbox.Pause(ctx)
}

func (d *desk) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed = true; d.sandbox != nil {
		_ = d.sandbox.Close()
	}
}
