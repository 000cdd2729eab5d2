package minimal_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
	"github.com/fdegym/fdegym/services/adapter/internal/agent"
	"github.com/fdegym/fdegym/services/adapter/internal/agent/agenttest"
	"github.com/fdegym/fdegym/services/adapter/internal/minimal"
)

// attempt is a finished run of the agent. The server fails the test on any invalid request.
type attempt struct {
	agent.Outcome
	err      error
	desk     *agenttest.Desk
	requests []modeltest.Request
}

func play(t *testing.T, config event.Agent, steps ...modeltest.Step) attempt {
	return run(t, agenttest.NewDesk(t), modeltest.Play(t, steps...), config)
}

func run(t *testing.T, desk *agenttest.Desk, server *modeltest.Server, config event.Agent) attempt {
	t.Helper()
	models, err := model.NewRegistry(server.Getenv)
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := minimal.Run(t.Context(), desk, config, models)
	return attempt{outcome, err, desk, server.Requests()}
}

func (a attempt) wantEnding(t *testing.T, ending string, turns int) {
	t.Helper()
	if a.err != nil || a.Ending != ending || *a.Turns != turns {
		t.Fatalf("ending %q after %d turns, error %v; want %q after %d", a.Ending, *a.Turns, a.err, ending, turns)
	}
}

// remedy is what the adapter will do about the attempt.
func (a attempt) remedy() string {
	if fault, ok := errors.AsType[*agent.Fault](a.err); ok {
		return fault.Remedy
	} else if a.err != nil {
		return event.RemedyRetry
	}
	return "graded"
}

func (a attempt) calls() []event.ModelCall { return agenttest.Recorded[event.ModelCall](a.desk) }
func (a attempt) tools() []event.ToolCall  { return agenttest.Recorded[event.ToolCall](a.desk) }

func (a attempt) notices(about string) []event.Notice {
	return slices.DeleteFunc(agenttest.Recorded[event.Notice](a.desk), func(n event.Notice) bool { return n.About != about })
}

func onEveryProvider(t *testing.T, test func(t *testing.T, config event.Agent)) {
	for _, provider := range []string{"openai", "openai-responses", "anthropic", "openrouter"} {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			test(t, event.Agent{Model: provider + "/m"})
		})
	}
}

var (
	chat = event.Agent{Model: "openai/m"}
	// work counts as a command, and starts no sandbox.
	work = modeltest.Use("run_command", "{}")
	done = modeltest.Say("Done.")
)

func TestWorksATaskAndRecordsEachCallOnce(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, config event.Agent) {
		config.Price = &event.Price{Input: 2, CacheRead: 1, Output: 10}
		a := play(t, config,
			modeltest.Step{Text: "Looking.", Calls: []modeltest.Call{
				{Name: "write_file", Arguments: `{"path":"system/a.txt","content":"héllo"}`},
				{Name: "run_command", Arguments: `{"command":"cat system/a.txt"}`},
			}},
			modeltest.Step{Text: "Done.", CachedTokens: 60})
		a.wantEnding(t, event.EndFinished, 2)

		if want := (100*2 + 10*10 + 40*2 + 60*1 + 10*10) / 1e6; a.Summary != "Done." || math.Abs(*a.USD-want) > 1e-12 {
			t.Errorf("summary %q for $%v, want Done. for $%v", a.Summary, *a.USD, want)
		}
		if tools := a.tools(); len(tools) != 2 || tools[1].Output != "héllo" || !strings.Contains(a.requests[1].Body, `"héllo"`) {
			t.Errorf("tool calls %+v, then sent %s", tools, a.requests[1].Body)
		}
		first, second := a.calls()[0], a.calls()[1]
		if len(first.Input) != 2 || !strings.Contains(first.Input[0].Text, "TASK.md") || first.Text != "Looking." || len(first.ToolCalls) != 2 {
			t.Errorf("first call: %+v", first)
		}
		if len(second.Input) != 0 || second.PromptTokens != 100 || second.CachedTokens != 60 || second.CompletionTokens != 10 {
			t.Errorf("second call: %+v", second)
		}
	})
}

func TestSendsTheFrozenSettings(t *testing.T) {
	config := event.Agent{Model: "openai/m", Prompt: "Be brief.", Reasoning: "high", Sampling: event.Sampling{Temperature: new(0.5), TopP: new(0.9)}}
	got := play(t, config, work, done).requests[0].Get("[messages.0.content,reasoning_effort,temperature,top_p,max_tokens,tools.#]").Raw
	if want := `["Be brief.","high",0.5,0.9,32000,5]`; got != want {
		t.Errorf("sent %s, want %s", got, want)
	}
}

func TestNudgesAtMostTwice(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, config event.Agent) {
		a := play(t, config, modeltest.Say(" "), modeltest.Say("I would start by reading."), modeltest.Say("No."))
		a.wantEnding(t, event.EndFinished, 3)
		for i, want := range []string{"was empty", "not run any command"} {
			if input := a.calls()[i+1].Input; len(input) != 1 || !strings.Contains(input[0].Text, want) {
				t.Errorf("nudge %d is %v, want one with %q", i, input, want)
			}
		}
	})
}

func TestStopsAtEachLimit(t *testing.T) {
	paid := work
	paid.USD = new(0.1)
	for ending, test := range map[string]struct {
		limits event.Limits
		turns  int
	}{
		event.EndMaxTurns: {event.Limits{Turns: 3}, 3},
		event.EndMaxUSD:   {event.Limits{USD: 0.8}, 8},
		event.EndMaxTime:  {event.Limits{Seconds: 120}, 2},
	} {
		t.Run(ending, func(t *testing.T) {
			desk, server := agenttest.NewDesk(t), modeltest.Play(t, paid)
			desk.Clock = func() time.Duration { return time.Duration(len(server.Requests())) * time.Minute }
			run(t, desk, server, event.Agent{Model: "openrouter/m", Limits: test.limits}).wantEnding(t, ending, test.turns)
		})
	}
}

func TestTheTimeLimitCutsACommandShort(t *testing.T) {
	t.Parallel()
	desk := agenttest.NewDesk(t)
	desk.Clock = func() time.Duration {
		return time.Duration(len(agenttest.Recorded[event.ToolCall](desk))) * time.Second
	}
	a := run(t, desk, modeltest.Play(t, modeltest.Command("sleep 600")), event.Agent{Model: "openai/m", Limits: event.Limits{Seconds: 1}})
	a.wantEnding(t, event.EndMaxTime, 1)
	if got := a.tools()[0].Output; got != "[killed after 1 seconds]" {
		t.Errorf("the command gave %q", got)
	}
}

func TestAFailedTryIsNotTheAgentsTime(t *testing.T) {
	// The clock stands at the limit from the first request on, so only that try's time is left.
	desk, server := agenttest.NewDesk(t), modeltest.Play(t, modeltest.Fail(503, "", "Down."), done)
	desk.Clock = func() time.Duration { return time.Duration(min(len(server.Requests()), 1)) * time.Second }
	run(t, desk, server, event.Agent{Model: "openai/m", Limits: event.Limits{Seconds: 1}}).wantEnding(t, event.EndFinished, 3)
}

func TestUnknownPriceStaysUnknown(t *testing.T) {
	a := play(t, event.Agent{Model: "openai/m", Limits: event.Limits{USD: 8}}, work, done)
	a.wantEnding(t, event.EndFinished, 2)
	if a.USD != nil || a.calls()[0].USD != nil || len(a.notices("unpriced")) != 1 {
		t.Errorf("spend %v, call %+v, notices %v", a.USD, a.calls()[0], a.notices("unpriced"))
	}
}

// readingDesk returns a desk, and a step whose result is long enough to be trimmed.
func readingDesk(t *testing.T) (*agenttest.Desk, modeltest.Step) {
	desk := agenttest.NewDesk(t)
	if err := os.WriteFile(filepath.Join(desk.Workspace, "long"), []byte(strings.Repeat("é", 500)), 0o600); err != nil {
		t.Fatal(err)
	}
	return desk, modeltest.Use("read_file", `{"path":"long"}`)
}

func resultLengths(request modeltest.Request) []int {
	var lengths []int
	for _, text := range request.Get(`messages.#(role=="tool")#.content`).Array() {
		lengths = append(lengths, strings.Count(text.Str, "é"))
	}
	return lengths
}

func TestTrimsOldResultsNearTheContextLimit(t *testing.T) {
	for name, limit := range map[string]int{"openai/unlisted": 144_000, "openai/gpt-4o": 102_400} {
		desk, read := readingDesk(t)
		read.PromptTokens = limit
		over := read
		over.PromptTokens++
		a := run(t, desk, modeltest.Play(t, append(slices.Repeat([]modeltest.Step{read}, 7), over, work, done)...), event.Agent{Model: name})
		got := [][]int{resultLengths(a.requests[7]), resultLengths(a.requests[8])}
		want := [][]int{{500, 500, 500, 500, 500, 500, 500}, {198, 198, 500, 500, 500, 500, 500, 500}}
		if diff := cmp.Diff(want, got); diff != "" || len(a.notices("trimmed")) != 1 {
			t.Errorf("%s: notices %v; %s", name, a.notices("trimmed"), diff)
		}
	}
}

func TestTrimsOnOverflowAndIsGradedWhenNothingIsLeftToTrim(t *testing.T) {
	desk, read := readingDesk(t)
	a := run(t, desk, modeltest.Play(t, read, modeltest.Fail(400, "context_length_exceeded", "Too long.")), chat)
	a.wantEnding(t, event.EndFinished, 3)
	if got := fmt.Sprint(resultLengths(a.requests[1]), resultLengths(a.requests[2])); got != "[500] [198]" || len(a.notices("rejected")) != 1 {
		t.Errorf("results of %s, notices %v", got, a.notices("rejected"))
	}
}
