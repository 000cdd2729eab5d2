package adapter

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
	"github.com/fdegym/fdegym/services/adapter/internal/bench"
)

const (
	// mostSteps is how many may be under way at once, and keptSteps how many that have ended can
	// still be asked about.
	mostSteps = 64
	keptSteps = 256

	stoppedNote = "[stopped before it ended]"
)

// outside serves the steps of an agent that works from beyond the sandbox.
type outside struct {
	desk  agent.Desk
	bench *bench.Bench
	blobs bus.Blobs
	// attempt outlasts working, so that the steps that are cut short can be recorded.
	attempt, working context.Context
	ends             chan ending
	running          sync.WaitGroup

	mu sync.Mutex
	// steps has nil for a step that is forgotten, so that its key is not taken for new.
	steps    map[string]*step
	ended    []string
	underWay int
	fault    error
}

type ending struct{ how, summary string }

// step is a use of a tool or an errand, whose result is set when done is closed, or a process.
type step struct {
	done    chan struct{}
	result  *steps.Result
	process *process
}

// serveOutside answers an outside agent's calls until it submits or its time is up.
func serveOutside(ctx context.Context, b *bus.Bus, source event.Source, workbench *bench.Bench, limit time.Duration) (agent.Outcome, error) {
	working, stopWork := context.WithCancel(ctx)
	defer stopWork()
	o := &outside{
		desk: workbench.Desk, bench: workbench, blobs: b.Blobs(source.Plan), attempt: ctx, working: working,
		ends: make(chan ending, 1), steps: map[string]*step{},
	}
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		if err := bus.Answer(working, b, steps.Address(source.Run), o.answer); err != nil {
			o.broke(err)
		}
	}()
	end := o.await(limit)
	stopWork()
	<-answered
	o.running.Wait()
	if o.fault == nil {
		o.fault = context.Cause(ctx)
	}
	return agent.Outcome{Ending: end.how, Summary: end.summary}, o.fault
}

func (o *outside) await(limit time.Duration) ending {
	// The clock stands still at times, so it is read again when the time should be up.
	for left := limit - o.desk.Elapsed(); left > 0; left = limit - o.desk.Elapsed() {
		select {
		case end := <-o.ends:
			return end
		case <-o.attempt.Done():
			return ending{}
		case <-time.After(max(left, 10*time.Millisecond)):
		}
	}
	return ending{how: event.EndMaxTime}
}

// end asks for the work to end. The first to ask counts.
func (o *outside) end(end ending) {
	select {
	case o.ends <- end:
	default:
	}
}

// broke voids the attempt. The agent is not told why, since the cause may quote the case.
func (o *outside) broke(fault error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.fault == nil {
		o.fault = fault
	}
	o.end(ending{})
}

func (o *outside) answer(ctx context.Context, request steps.Request) (steps.Reply, error) {
	s, known := o.find(request.Key)
	if request.Blob != "" && !known {
		body, err := o.blobs.Blob(ctx, request.Blob)
		if err == nil {
			err = json.Unmarshal(body, &request)
		}
		if err != nil {
			return steps.Reply{Refusal: "its request cannot be read: " + err.Error()}, nil
		}
	}
	if request.Op == steps.OpSubmit {
		o.end(ending{event.EndFinished, request.Summary})
		return steps.Reply{}, nil
	}
	hasResult := request.Op == steps.OpUse || request.Op == steps.OpErrand
	if !known && hasResult || request.Op == steps.OpStart {
		var refusal string
		if s, refusal = o.begin(request); refusal != "" {
			return steps.Reply{Refusal: refusal}, nil
		}
	}
	wait, cancel := context.WithTimeout(ctx, steps.LongestWait)
	defer cancel()
	var reply steps.Reply
	switch {
	case s == nil || (s.process == nil) != hasResult:
		reply.Refusal = fmt.Sprintf("nothing is kept of step %.80q", request.Key)
	case s.process != nil:
		reply = s.process.answer(wait, request)
	default:
		select {
		case <-s.done:
			reply.Result = s.result
		case <-wait.Done():
		}
	}
	if reply.Result == nil && ctx.Err() != nil {
		reply = steps.Reply{Over: true}
	}
	return reply, nil
}

func (o *outside) find(key string) (s *step, known bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	s, known = o.steps[key]
	return s, known
}

// begin starts a step, unless it was begun before. A lasting process that has ended starts anew.
func (o *outside) begin(request steps.Request) (_ *step, refusal string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	lasting := request.Command.Lasting != ""
	if s, known := o.steps[request.Key]; known && (!lasting || s == nil || s.process == nil || s.process.living.Err() == nil) {
		return s, ""
	}
	if o.underWay == mostSteps {
		return nil, fmt.Sprintf("%d steps are under way already", mostSteps)
	}
	s := &step{done: make(chan struct{})}
	work := func() error { return o.use(s, request) }
	switch request.Op {
	case steps.OpErrand:
		work = func() error { return o.runErrand(s, request.Errand) }
	case steps.OpStart:
		var err error
		if s.process, err = newProcess(o, request); err != nil {
			return nil, err.Error()
		}
		work = s.process.run
	}
	o.steps[request.Key] = s
	o.underWay++
	o.running.Go(func() {
		if err := work(); err != nil {
			o.broke(err)
			return
		}
		o.retire(request.Key, lasting)
		close(s.done)
	})
	return s, ""
}

func (o *outside) retire(key string, lasting bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.underWay--; lasting {
		return // its key may be in use again
	}
	if o.ended = append(o.ended, key); len(o.ended) > keptSteps {
		o.steps[o.ended[0]], o.ended = nil, o.ended[1:]
	}
}

func (o *outside) use(s *step, request steps.Request) error {
	began, asked := time.Now(), event.ToolRequest{ID: request.Key, Name: request.Tool, Arguments: request.Arguments}
	call, err := o.desk.Use(o.working, asked)
	switch {
	case err == nil:
		s.result = &steps.Result{Output: call.Output, Failed: call.Failed}
		return nil
	case o.working.Err() == nil:
		return err
	case call.ID != "":
		return nil // only its recording was cut short, and the attempt's next event completes that
	}
	return o.desk.Record(o.attempt, began, event.ToolCall{ToolRequest: asked, Output: stoppedNote, Failed: true, Seconds: time.Since(began).Seconds()})
}
