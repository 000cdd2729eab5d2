package adapter

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/bus/bustest"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/services/adapter/internal/agent/agenttest"
	"github.com/fdegym/fdegym/services/adapter/internal/bench"
)

// outsideRun serves a run. Its call sends each request twice, as after a lost reply, and its finish
// submits and returns the calls that were recorded.
func outsideRun(t *testing.T) (call func(steps.Request) steps.Reply, finish func() []event.ToolCall) {
	b, desk, over := bustest.Start(t, bus.Options{}), agenttest.NewDesk(t), make(chan struct{})
	desk.Clock = func() time.Duration { return 0 }
	bustest.Serve(t, func(ctx context.Context) error {
		defer close(over)
		_, err := serveOutside(ctx, b, event.Source{Plan: "p", Run: "p-1"}, &bench.Bench{Desk: desk}, time.Hour)
		return err
	})
	once := func(request steps.Request) steps.Reply {
		reply, err := bus.Call[steps.Reply](t.Context(), b, steps.Address("p-1"), time.Minute, request)
		if err != nil {
			t.Fatal(err)
		}
		return reply
	}
	call = func(request steps.Request) steps.Reply {
		once(request)
		return once(request)
	}
	return call, func() []event.ToolCall {
		once(steps.Request{Op: steps.OpSubmit})
		<-over
		return agenttest.Recorded[event.ToolCall](desk)
	}
}

func TestRepeatedCallsActOnce(t *testing.T) {
	call, finish := outsideRun(t)
	call(steps.Request{Op: steps.OpStart, Key: "cat", Command: steps.Command{Args: []string{"cat"}}})
	call(steps.Request{Op: steps.OpWrite, Key: "cat", Data: []byte("one ")})
	call(steps.Request{Op: steps.OpWrite, Key: "cat", Offset: 4, Data: []byte("two"), EOF: true})
	var output strings.Builder
	for reply, read := (steps.Reply{}), 0; reply.Exit == nil; read += len(reply.Chunks) {
		reply = call(steps.Request{Op: steps.OpRead, Key: "cat", Offset: int64(read)})
		for _, chunk := range reply.Chunks {
			output.Write(chunk.Data)
		}
	}
	calls := finish()
	if output.String() != "one two" || len(calls) != 1 || calls[0].Arguments != `{"command":"cat","stdin":"one two"}` || calls[0].Output != "one two" {
		t.Errorf("read %q, and recorded %+v", &output, calls)
	}
}

func TestStepsThatASubmissionCutsShortAreRecorded(t *testing.T) {
	call, finish := outsideRun(t)
	call(steps.Request{Op: steps.OpStart, Key: "unread", Command: steps.Command{Args: []string{"yes"}}})
	call(steps.Request{Op: steps.OpUse, Key: "slow", Tool: "run_command", Arguments: `{"command": "sleep 600"}`})
	if reply := call(steps.Request{Op: steps.OpRead, Key: "slow"}); reply.Refusal == "" {
		t.Errorf("a tool was read as a process: %+v", reply)
	}
	calls := finish()
	if len(calls) != 2 {
		t.Fatalf("%d calls were recorded", len(calls))
	}
	for _, recorded := range calls {
		if !recorded.Failed || !strings.HasSuffix(recorded.Output, stoppedNote) || len(recorded.Output) > 3*keptBytes {
			t.Errorf("%s: failed is %v, with %d bytes of output", recorded.ID, recorded.Failed, len(recorded.Output))
		}
	}
}
