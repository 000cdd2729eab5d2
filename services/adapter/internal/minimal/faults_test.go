package minimal_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
	"github.com/fdegym/fdegym/services/adapter/internal/agent/agenttest"
	"github.com/fdegym/fdegym/services/adapter/internal/minimal"
)

func TestBadToolCallsUseATurnAndLeaveTheConversationValid(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, config event.Agent) {
		bad := []struct{ tool, arguments, answer string }{
			{"list_files", "null", "must be a JSON object"},
			{"list_files", "[]", "must be a JSON object"},
			{"run_command", `{"command":`, "not valid JSON"},
			{"run_command", strings.Repeat("[", 20_000), "not valid JSON"},
			{"launch rocket", "{}", "unknown tool"},
			{"", "{}", "unknown tool"},
		}
		steps := []modeltest.Step{modeltest.Use("list_files", "")}
		for _, call := range bad {
			steps = append(steps, modeltest.Use(call.tool, call.arguments))
		}
		a := play(t, config, append(steps, done)...)
		a.wantEnding(t, event.EndFinished, len(steps)+1)
		if empty := a.tools()[0]; empty.Failed {
			t.Errorf("empty arguments gave %q", empty.Output)
		}
		for i, call := range bad {
			if got := a.tools()[i+1]; !got.Failed || got.Arguments != call.arguments || !strings.Contains(got.Output, call.answer) {
				t.Errorf("%.40v gave %.80v", call, got)
			}
		}
	})
}

func TestACutReplyRunsNothing(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, config event.Agent) {
		a := play(t, config, modeltest.Step{Truncated: true, Reasoning: "Hm.", Calls: []modeltest.Call{
			{Name: "write_file", Arguments: `{"path":"whole","content":"x"}`},
			{Name: "write_file", Arguments: `{"path":"half","cont`},
		}}, work, done)
		a.wantEnding(t, event.EndFinished, 3)
		if files, _ := os.ReadDir(a.desk.Workspace); len(files) != 0 || len(a.tools()) != 1 {
			t.Errorf("files %v after tool calls %v", files, a.tools())
		}
		if cut := a.calls()[0]; !cut.Truncated || len(cut.ToolCalls) != 2 || !strings.Contains(a.calls()[1].Input[0].Text, "cut off") {
			t.Errorf("calls: %+v", a.calls())
		}
	})
}

func TestReasoningGoesBackUnchanged(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, config event.Agent) {
		thinking := work
		thinking.Reasoning = "First, <look> ☃."
		a := play(t, config, thinking, done)
		a.wantEnding(t, event.EndFinished, 2)
		paths := map[string][2]string{
			"/v1/messages":  {"messages.1.content.0.thinking", "messages.1.content.0.signature"},
			"/v1/responses": {"input.2.summary.0.text", "input.2.encrypted_content"},
		}
		next := a.requests[1]
		where, own := paths[next.Path]
		if !own {
			where = [2]string{"messages.2.reasoning_content", "messages.2.reasoning_details.0.signature"}
		}
		if next.Get(where[0]).Str != thinking.Reasoning || next.Get(where[1]).Str != modeltest.Signature(thinking.Reasoning) {
			t.Errorf("sent back %s", next.Body)
		}
		if got := a.calls()[0].Reasoning; got != thinking.Reasoning {
			t.Errorf("recorded reasoning %q", got)
		}
	})
}

func TestBackoffIsVisibleAndNotTheAgentsTime(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, config event.Agent) {
		limited := modeltest.Fail(429, "rate_limit_error", "Slow down.")
		limited.Header = http.Header{"Retry-After": {"0.1"}}
		a := play(t, config, limited, work, done)
		a.wantEnding(t, event.EndFinished, 2)
		if notices := a.notices("backoff"); len(notices) != 1 || !strings.HasSuffix(notices[0].Text, "HTTP 429: Slow down.; trying again in 100ms") {
			t.Errorf("notices: %v", notices)
		}
		if stopped, resumed := a.desk.Excused(); stopped != 1 || resumed != 1 {
			t.Errorf("the clock stopped %d times and went on %d times", stopped, resumed)
		}
	})
}

func TestBlame(t *testing.T) {
	type steps = []modeltest.Step
	broken := modeltest.Fail(500, "server_error", "Oops.")
	for name, test := range map[string]struct {
		steps    steps
		remedy   string
		requests int
	}{
		"wrong key":                      {steps{modeltest.Fail(401, "authentication_error", "Bad key "+modeltest.Key)}, event.RemedyHalt, 1},
		"spent quota":                    {steps{work, modeltest.Fail(429, "insufficient_quota", "Pay.")}, event.RemedyHalt, 2},
		"no such model":                  {steps{modeltest.Fail(404, "model_not_found", "No.")}, event.RemedyHalt, 1},
		"refused settings":               {steps{modeltest.Fail(400, "invalid_request_error", "No tools.")}, event.RemedyGiveUp, 1},
		"outage":                         {steps{work, modeltest.Fail(503, "", "Down.")}, event.RemedyRetry, 7},
		"200 with only an error":         {steps{{Status: 200, Body: `{"error":{"message":"Upstream died."}}`}}, event.RemedyRetry, 6},
		"200 with no choices":            {steps{{Status: 200, Body: `{"choices":[]}`}}, event.RemedyRetry, 6},
		"server broken for everyone":     {steps{work, broken}, event.RemedyRetry, 8},
		"server chokes on the model":     {slices.Concat(steps{work}, slices.Repeat(steps{broken}, 6), steps{done, broken}), "graded", 9},
		"server cannot parse the model":  {steps{modeltest.Fail(500, "", "error parsing tool call: raw='{'")}, "graded", 3},
		"conversation breaks the policy": {steps{work, modeltest.Fail(403, "", "Your input was flagged.")}, "graded", 2},
		"error quotes the model":         {steps{work, modeltest.Fail(400, "", "Bad value: insufficient_quota")}, "graded", 2},
	} {
		t.Run(name, func(t *testing.T) {
			onEveryProvider(t, func(t *testing.T, config event.Agent) {
				a := play(t, config, test.steps...)
				if a.remedy() != test.remedy || len(a.requests) != test.requests {
					t.Errorf("%s after %d requests (%v), want %s after %d", a.remedy(), len(a.requests), a.err, test.remedy, test.requests)
				}
				if last := a.calls()[len(a.calls())-1]; last.Error == "" {
					t.Errorf("the failure is recorded as a reply: %+v", last)
				}
				if all := fmt.Sprint(a.err, agenttest.Recorded[event.Payload](a.desk)); strings.Contains(all, modeltest.Key) {
					t.Errorf("the key shows in %s", all)
				}
			})
		})
	}
}

func TestOddTextAndCallsDoNotReachTheProviderAgain(t *testing.T) {
	odd := modeltest.Step{Status: 200, Body: `{"choices":[{"message":{"content":"a\ud800b` + "\xff" + `\u0000","tool_calls":[
		{"function":{"name":"run_command","arguments":{"cwd":"."}}},
		{"id":"same","function":{"name":"read_file","arguments":"{\"path\":\"\\udc00\"}"}},
		{"id":"same"}, 7]}}],"usage":{"prompt_tokens":-5,"completion_tokens":1e999,"cost":1e999}}`}
	a := play(t, chat, odd, done)
	a.wantEnding(t, event.EndFinished, 2)
	if next := a.requests[1].Body; len(a.tools()) != 4 || strings.Contains(next, `ud800`) || strings.Count(next, `udc00`) > 0 || strings.Contains(next, "\xff") {
		t.Errorf("%d tool calls, then sent %s", len(a.tools()), next)
	}
}

func TestCancellingEndsABackoffAndKeepsTheTotals(t *testing.T) {
	limited := modeltest.Fail(429, "", "Later.")
	limited.Header = http.Header{"Retry-After": {"600"}}
	models, err := model.NewRegistry(modeltest.Play(t, work, limited).Getenv)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	outcome, err := minimal.Run(ctx, cancelOnExcuse{agenttest.NewDesk(t), cancel}, chat, models)
	if !errors.Is(err, context.Canceled) || *outcome.Turns != 1 {
		t.Errorf("%d turns, error %v", *outcome.Turns, err)
	}
}

type cancelOnExcuse struct {
	*agenttest.Desk
	cancel func()
}

func (d cancelOnExcuse) Excuse() func() {
	d.cancel()
	return d.Desk.Excuse()
}
