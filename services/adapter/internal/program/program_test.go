package program_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
	"github.com/fdegym/fdegym/services/adapter/internal/agent/agenttest"
	"github.com/fdegym/fdegym/services/adapter/internal/program"
)

// client starts each test program. post returns a status and a body.
const client = `
import http.client, json, os, urllib.parse
def post(path, body, key=os.environ.get("OPENAI_API_KEY"), method="POST"):
    connection = http.client.HTTPConnection(urllib.parse.urlparse(os.environ["OPENAI_BASE_URL"]).netloc)
    connection.request(method, "/v1/" + path, body if isinstance(body, str) else json.dumps(body),
                       {"Authorization": "Bearer " + key, "anthropic-version": "2023-06-01"})
    response = connection.getresponse()
    return response.status, response.read().decode()
def chat():
    return post("chat/completions", {"messages": [{"role": "user", "content": "Go."}]})
`

type attempt struct {
	agent.Outcome
	err    error
	desk   *agenttest.Desk
	server *modeltest.Server
}

// runPython installs a program in a folder of its own, and runs it.
func runPython(t *testing.T, config event.Agent, source string, steps ...modeltest.Step) attempt {
	t.Helper()
	installed := filepath.Join(t.TempDir(), "agent.py")
	if err := os.WriteFile(installed, []byte(client+source), 0o600); err != nil {
		t.Fatal(err)
	}
	config.Command, config.Mounts = "python3 '"+installed+"'", []string{filepath.Dir(installed)}
	return run(t, config, steps...)
}

func run(t *testing.T, config event.Agent, steps ...modeltest.Step) attempt {
	t.Helper()
	a := attempt{desk: agenttest.NewDesk(t), server: modeltest.Play(t, steps...)}
	models, err := model.NewRegistry(a.server.Getenv)
	if err != nil {
		t.Fatal(err)
	}
	a.Outcome, a.err = program.Run(t.Context(), a.desk, config, models)
	return a
}

// wantGraded checks the ending, and that the report on the program holds the text.
func (a attempt) wantGraded(t *testing.T, ending string, turns int, text string) {
	t.Helper()
	report := fmt.Sprint(agenttest.Recorded[event.Notice](a.desk))
	if a.err != nil || a.Ending != ending || *a.Turns != turns || !strings.Contains(report, text) {
		t.Fatalf("ending %q after %d turns, error %v, report %s\nwant %q after %d, with %q", a.Ending, *a.Turns, a.err, report, ending, turns, text)
	}
}

var chat = event.Agent{Model: "openai/m"}

func TestRecordsEachFormatStreamedOrNot(t *testing.T) {
	// Each program sends its opening, then that with the model's tool call, the result and a remark.
	for name, test := range map[string]struct{ provider, source string }{
		"chat": {"openai", `
path, key, first = "chat/completions", "messages", {"messages": [{"role": "system", "content": "Rules."}, {"role": "user", "content": "Go."}]}
more = [{"role": "assistant", "content": "Looking.", "tool_calls": [{"id": "call_0_0", "function": {"name": "sh", "arguments": "{}"}}]},
        {"role": "tool", "tool_call_id": "call_0_0", "content": "a.txt"}, {"role": "user", "content": "Go."}]`},
		"responses": {"openai", `
path, key, first = "responses", "input", {"instructions": "Rules.", "input": [{"role": "user", "content": [{"type": "input_text", "text": "Go."}]}]}
more = [{"role": "assistant", "content": "Looking."}, {"type": "function_call", "call_id": "call_0_0", "name": "sh", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "call_0_0", "output": "a.txt"}, {"role": "user", "content": "Go."}]`},
		"messages": {"anthropic", `
path, key, first = "messages?beta=true", "messages", {"max_tokens": 9, "system": "Rules.", "messages": [{"role": "user", "content": "Go."}]}
more = [{"role": "assistant", "content": [{"type": "text", "text": "Looking."}, {"type": "tool_use", "id": "call_0_0", "name": "sh", "input": {}}]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "call_0_0", "content": "a.txt"}, {"type": "text", "text": "Go."}]}]`},
	} {
		for _, stream := range []string{"False", "True"} {
			t.Run(name+"/stream="+stream, func(t *testing.T) {
				t.Parallel()
				config := event.Agent{Model: test.provider + "/pinned", Price: &event.Price{Input: 1000, Output: 0}}
				a := runPython(t, config, test.source+`
first.update(model="dearer", stream=`+stream+`)
status, body = post(path, first)
assert status == 200 and "call_0_0" in body and ("data: " in body) == first["stream"], body
print(post(path, {**first, key: first[key] + more})[0])`,
					modeltest.Step{Text: "Looking.", Reasoning: "Hm.", Calls: []modeltest.Call{{Name: "sh", Arguments: `{"c":"ls"}`}}},
					modeltest.Say("Done."))
				a.wantGraded(t, event.EndFinished, 2, "code 0; its output ends:\n200")

				request := event.ToolRequest{ID: "call_0_0", Name: "sh", Arguments: `{"c":"ls"}`}
				usage := event.Usage{PromptTokens: 100, CompletionTokens: 10, USD: new(0.1)}
				want := []event.Payload{
					event.ModelCall{
						Purpose: event.PurposeAgent, Model: config.Model, Usage: usage, Text: "Looking.", Reasoning: "Hm.",
						Input: []event.ChatMessage{{Role: "system", Text: "Rules."}, {Role: "user", Text: "Go."}}, ToolCalls: []event.ToolRequest{request},
					},
					event.ToolCall{ToolRequest: request, Output: "a.txt"},
					event.ModelCall{
						Purpose: event.PurposeAgent, Model: config.Model, Usage: usage, Text: "Done.",
						Input: []event.ChatMessage{{Role: "user", Text: "Go."}},
					},
				}
				untimed := cmp.FilterPath(func(p cmp.Path) bool { return p.Last().String() == ".Seconds" }, cmp.Ignore())
				if diff := cmp.Diff(want, agenttest.Recorded[event.Payload](a.desk)[:3], untimed); diff != "" {
					t.Error(diff)
				}
				if a.Summary != "Done." || *a.USD != 0.2 {
					t.Errorf("summary %q for $%v", a.Summary, *a.USD)
				}
				sent := a.server.Requests()[0]
				if key := sent.Header.Get("Authorization") + sent.Header.Get("X-Api-Key"); sent.Get("model").Str != "pinned" || strings.TrimPrefix(key, "Bearer ") != modeltest.Key {
					t.Errorf("sent %s with the key %q", sent.Body, key)
				}
			})
		}
	}
}

func TestTheKeyStaysOutsideAndTheInstallFolderIsReadOnly(t *testing.T) {
	t.Parallel()
	config := event.Agent{Model: "openai/m", Environment: []string{"OWN=setting"}}
	a := runPython(t, config, `
print(os.environ, chat(), chat())
try:
    open(__file__, "a")
except OSError:
    print("read-only", os.environ["OWN"], os.environ["FDEGYM_AGENT_MODEL"], "TASK.md" in os.environ["FDEGYM_PROMPT"])`,
		modeltest.Say("Your key is "+modeltest.Key), modeltest.Fail(400, "", "Bad request by "+modeltest.Key))
	a.wantGraded(t, event.EndFinished, 2, "read-only setting m True")
	if all := fmt.Sprint(agenttest.Recorded[event.Payload](a.desk)); strings.Contains(all, modeltest.Key) || !strings.Contains(all, "Bad request by [key]") {
		t.Errorf("trace: %s", all)
	}
}

func TestLimitsHoldAgainstParallelCalls(t *testing.T) {
	for ending, limits := range map[string]event.Limits{event.EndMaxTurns: {Turns: 3}, event.EndMaxUSD: {USD: 1.5}} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			a := runPython(t, event.Agent{Model: "openrouter/m", Limits: limits}, `
import threading, time
for _ in range(8):
    threading.Thread(target=chat).start()
time.sleep(600)`, modeltest.Step{Text: "More.", USD: new(0.5)})
			a.wantGraded(t, ending, 3, "stopped at "+ending)
			if got := len(a.server.Requests()); got != 3 {
				t.Errorf("the provider got %d requests", got)
			}
		})
	}
}

func TestBadRequestsAreRefusedAndGraded(t *testing.T) {
	t.Parallel()
	a := runPython(t, chat, `
print([status for status, _ in (
    post("chat/completions", {}, key="guess"), post("files", {}), post("messages", {}), post("responses", "", method="GET"),
    post("chat/completions", "{"), post("chat/completions", "null"), post("chat/completions", "[" * 100000),
    chat(), chat(), chat())])
raise SystemExit(3)`,
		modeltest.Say("Hi."), modeltest.Fail(400, "", "No."), modeltest.Fail(404, "", "No such response."))
	a.wantGraded(t, event.EndFinished, 3, "code 3; its output ends:\n[401, 404, 404, 404, 400, 400, 400, 200, 400, 404]")
}

func TestAProgramWhoseCallsAreAllRefusedIsReported(t *testing.T) {
	no := modeltest.Fail(400, "", "No such option.")
	for name, test := range map[string]struct {
		source, about, text string
		steps               []modeltest.Step
	}{
		"by the provider": {"chat(); chat()", "program_failed", "No such option.", []modeltest.Step{no, no}},
		"by the proxy":    {`post("messages", {})`, "program_failed", "none of its model calls succeeded (the last: this model is reached by", nil},
		"all but one":     {"chat(); chat()", "program", "code 0", []modeltest.Step{modeltest.Say("Hi."), no}},
		"none made":       {"", "program", "code 0", nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := runPython(t, chat, test.source, test.steps...)
			a.wantGraded(t, event.EndFinished, len(test.steps), test.text)
			if about := agenttest.Recorded[event.Notice](a.desk)[0].About; about != test.about {
				t.Errorf("the notice is about %q, want %q", about, test.about)
			}
		})
	}
}

func TestAProvidersFaultStopsTheProgramAndVoidsTheAttempt(t *testing.T) {
	for status, wantHalt := range map[int]bool{401: true, 404: true, 503: false} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			t.Parallel()
			a := runPython(t, chat, "import time; chat(); time.sleep(600)", modeltest.Fail(status, "", "No."))
			fault, halts := errors.AsType[*agent.Fault](a.err)
			if model.FaultOf(a.err) == 0 || halts != wantHalt || halts && fault.Remedy != event.RemedyHalt {
				t.Errorf("error %#v", a.err)
			}
		})
	}
}

func TestABrokenStreamIsTriedAgainUnseen(t *testing.T) {
	t.Parallel()
	a := runPython(t, chat, `
_, body = post("chat/completions", {"stream": True, "messages": [{"role": "user", "content": "Go."}]})
chunks = [json.loads(line[6:]) for line in body.splitlines() if line.startswith("data: {")]
print("".join(chunk["choices"][0]["delta"].get("content", "") for chunk in chunks), body.split()[-1])`,
		modeltest.Step{Text: "Half.", Broken: true}, modeltest.Say("Whole."))
	a.wantGraded(t, event.EndFinished, 1, "ends:\nWhole. [DONE]")
}

func TestAHugeRequestAddsLittleToTheTrace(t *testing.T) {
	t.Parallel()
	a := runPython(t, chat, `print(post("chat/completions", {"messages": [{"role": "user", "content": str(i) * 700000} for i in range(4)]})[0])`, modeltest.Say("Hi."))
	a.wantGraded(t, event.EndFinished, 1, "ends:\n200")
	if input := agenttest.Recorded[event.ModelCall](a.desk)[0].Input; len(input) != 3 || len(fmt.Sprint(input)) > 1<<20+200 {
		t.Errorf("%d messages in %d bytes", len(input), len(fmt.Sprint(input)))
	}
}

func TestAProgramNeedsNoModelAndMayPrintAnything(t *testing.T) {
	t.Parallel()
	a := run(t, event.Agent{Command: `sleep 600 & head -c 20000000 /dev/zero; printf '\377 the end'; no-such-program`})
	a.wantGraded(t, event.EndFinished, 0, "program_failed the program exited with code 127")
	if report := agenttest.Recorded[event.Notice](a.desk)[0].Text; len(report) > 4100 || !strings.Contains(report, "the end") {
		t.Errorf("a report of %d bytes", len(report))
	}
}

func TestTheTimeLimitStopsAProgramThatCallsNoModel(t *testing.T) {
	t.Parallel()
	desk := agenttest.NewDesk(t)
	desk.Clock = func() time.Duration {
		if _, err := os.Stat(filepath.Join(desk.Workspace, "started")); err != nil {
			return 0
		}
		return time.Hour
	}
	outcome, err := program.Run(t.Context(), desk, event.Agent{Command: "echo working; touch started; sleep 600", Limits: event.Limits{Seconds: 0.1}}, nil)
	attempt{Outcome: outcome, err: err, desk: desk}.wantGraded(t, event.EndMaxTime, 0, "stopped at max_time; its output ends:\nworking")
}

func TestAMissingInstallFolderIsNotTheAgentsResult(t *testing.T) {
	a := run(t, event.Agent{Command: "true", Mounts: []string{filepath.Join(t.TempDir(), "gone")}})
	if fault, ok := errors.AsType[*agent.Fault](a.err); !ok || fault.Remedy != event.RemedyGiveUp || !strings.Contains(a.err.Error(), "gone") {
		t.Errorf("error %v", a.err)
	}
}
