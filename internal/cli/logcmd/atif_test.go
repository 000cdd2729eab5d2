package logcmd_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

// conversation has a model's run, c-1, and a scripted one, c-2. What the agents never saw says HELD.
func conversation() *resultstest.Builder {
	b, ls := resultstest.New("c"), command("same", "ls", "TASK.md")
	broken := event.ToolCall{ToolRequest: event.ToolRequest{ID: "same", Name: "read_file", Arguments: `{"path":`}, Output: "bad JSON", Failed: true}
	call := func(text string, requests ...event.ToolRequest) event.ModelCall {
		return event.ModelCall{
			Purpose: event.PurposeAgent, Model: "test/ann", Text: text, ToolCalls: requests,
			Usage: event.Usage{PromptTokens: 10, CompletionTokens: 2, USD: new(0.5)},
		}
	}
	first, cut := call("Looking.", ls.ToolRequest, broken.ToolRequest), call("", ls.ToolRequest)
	first.Input, first.Reasoning, cut.Truncated = []event.ChatMessage{{Role: "system", Text: "Be good."}, {Role: "user", Text: "Go."}}, "Hm.", true
	run := b.Run(ann).Add(call("an attempt that does not count")).Void("provider down").
		Add(first, ls, broken, event.ModelCall{Purpose: event.PurposeRouter, Text: "HELD"}, cut, call("", ls.ToolRequest), ls, call("Done.")).
		Ask("ops", 0.05, "HELD").Deliver(event.EndFinished).Add(call("too late"))
	run.Emit("grader.c-1", event.ModelCall{Purpose: event.PurposeGateway, Input: []event.ChatMessage{{Role: "user", Text: "HELD"}}})
	run.Grade(event.Graded{KPI: 150, Baseline: 100, Reference: 200, Summary: "HELD", Detail: []byte(`"HELD"`), Incidents: []string{"HELD"}})
	b.Run(bob).Ask("ops", 0.05).Add(event.Wait{Hours: 6}).Score(1)
	b.Run(bob)
	return b
}

func outline(t *testing.T, document string) string {
	var trajectory struct {
		Steps []struct {
			ID              int `json:"step_id"`
			Source, Message string
			Calls           []struct {
				ID        string `json:"tool_call_id"`
				Name      string `json:"function_name"`
				Arguments map[string]any
			} `json:"tool_calls"`
			Observation struct {
				Results []struct {
					ID      string `json:"source_call_id"`
					Content string
				}
			}
		}
	}
	check(t, json.Unmarshal([]byte(document), &trajectory))
	var lines []string
	for _, step := range trajectory.Steps {
		step.Message, _, _ = strings.Cut(step.Message, "\n")
		lines = append(lines, fmt.Sprintf("%d %s %q %v %v", step.ID, step.Source, step.Message, step.Calls, step.Observation.Results))
	}
	return strings.Join(lines, "\n")
}

func TestATrajectoryHoldsWhatTheAgentSawAndNothingHeldOut(t *testing.T) {
	s, folder := inSQLite(t).with(conversation()), temp(t, "atif")
	contains(t, s.fails(0, "export", "--format=atif", "-o", folder), "Exported 2 runs")
	model := read(t, folder, "c-1.json")
	equal(t, `1 system "Be good." [] []
2 user "Go." [] []
3 agent "Looking." [{same run_command map[command:ls]} {call-3-2 read_file map[]}] [{same TASK.md} {call-3-2 bad JSON}]
4 agent "" [{same run_command map[command:ls]}] []
5 agent "" [{same run_command map[command:ls]}] [{same TASK.md}]
6 agent "Done." [] []`, outline(t, model))
	contains(t, model, `"ATIF-v1.7"`, `"total_prompt_tokens": 40`, `"total_cost_usd": 2`, `"score": -0.05`, "score -0.05", `"unparsed_arguments"`)
	contains(t, exported(t, s), "HELD")
	lacks(t, model, "HELD")
	equal(t, `1 user "Help dock." [] []
2 agent "" [{call-2-1 ask map[question:What should I know? to:ops]}] [{call-2-1 Not sure.}]
3 agent "" [{call-3-1 wait map[hours:6]}] [{call-3-1 }]
4 agent "Done." [] []`, outline(t, read(t, folder, "c-2.json")))
	equal(t, model, s.out("export", "--format=atif", "--run=c-1", "-o", "-"))
}

func TestARunsIDCannotLeadOutOfTheFolder(t *testing.T) {
	b, root := resultstest.New("../up"), t.TempDir()
	b.Run(ann).Score(1)
	inSQLite(t).with(b).out("export", "--format=atif", "-o", filepath.Join(root, "atif"))
	contains(t, read(t, root, "atif", "..%2Fup-1.json"), `"session_id": "../up-1"`)
}
