package scorecmd_test

import (
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

func TestShowTellsTheStory(t *testing.T) {
	b := resultstest.New("exp")
	b.Run(alice).Turn(1).Ask("earlier", 0.5).Void("the worker died").Turn(0.25).Ask("ana", 0.02, "F1").Add(
		event.Message{Name: "Bo", Text: "Again?", Outcome: event.OutcomeUnanswered, Base: 0.01, Charge: 0.03, OverLimit: true},
		event.Message{Name: "Cy", Outcome: event.OutcomeGone},
		event.Trial{Number: 1, Feedback: "Two trucks were late.", Charge: 0.04}, event.Wait{Hours: 6, Charge: 0.01},
		event.ToolCall{Output: strings.Repeat("日本語", event.MaxDataBytes) + "the end"}, event.Incident{Text: "wiped a table"},
	).Score(0.9).Annotate("cause", "haste")
	f := newFolder(t, b)
	story := f.out("show exp-1")
	contains(t, story,
		"Attempt 1 of 2, which counts as spend only", "the worker died", "asks ana, costs 0.0200", "learns F1 (key)",
		"asks Bo, costs 0.0300 (matched no topic, past their limit)", "asks Cy, free (has left)", "runs trial 1, costs 0.0400",
		"waits 6 hours, costs 0.0100", "INCIDENT\n wiped a table", "KPI 190, against a baseline of 100 and a reference of 200", "baseline) = 0.9000", "U = min(u, 0) = 0.0000",
		"C = 0.1000 (0.0200 messages that won a key fact + 0.0100 other messages + 0.0200 surcharges + 0.0400 trials + 0.0100 waiting)",
		"S = U − C = -0.1000, not resolved", "1 of 2; missed F2", "$1.2500", "cause=haste", "more bytes")
	lacks(t, story, "earlier", "the end", "\ufffd")
	contains(t, f.out("show exp-1 --full"), "asks earlier", "the end")
	contains(t, f.out("show exp-1 --set surcharge=0"), "asks Bo, costs 0.0100", "C = 0.0800")
	events := f.out("show exp-1 --json")
	contains(t, events, `"kind":"graded"`, "the end")
	if got, want := strings.Count(events, "\n"), len(b.Events)-1; got != want {
		t.Errorf("%d lines for %d events", got, want)
	}
}

func TestShowPrintsWhatWasTypedAsText(t *testing.T) {
	b := resultstest.New("exp")
	typed := func(arguments string) event.ToolCall {
		return event.ToolCall{ToolRequest: event.ToolRequest{Name: "terminal", Arguments: arguments}}
	}
	b.Run(alice).Add(typed(`{"typed":"ls\u001b[A\nexit\n"}`), typed(`{"typed":""}`)).Score(1)
	story := newFolder(t, b).out("show exp-1")
	contains(t, story, "> ls", "> exit\n")
	lacks(t, story, "typed", "\x1b")
}

func TestAnOutsideAgentSeesNothingHiddenUntilItDelivers(t *testing.T) {
	spec := alice
	spec.Agent.Kind, spec.Task.KeyFacts = event.AgentOutside, []string{"secret_fact", "secret_other"}
	b := resultstest.New("exp")
	run := b.Run(spec).Void("secret traceback").GiveUp("secret traceback")
	looks := func() string {
		f := newFolder(t, b)
		all := f.out("show exp-1") + f.out("show exp-1 --full") + f.out("show exp-1 --json")
		for _, line := range []string{"score --runs --json", "analyze facts", "analyze run-points", "analyze unmatched", "report -o -"} {
			stdout, stderr := f.run(1, line)
			all += stdout + stderr
		}
		return all
	}
	lacks(t, looks(), "secret")

	run.Add(event.Message{
		Contact: event.Contact{Facts: []string{"secret_fact"}}, Name: "Ana", Text: "Which rule?", Reply: "The new one.",
		Outcome: event.OutcomeOffLimits, Topics: []string{"secret_topic"}, Base: 0.0777, Charge: 0.0777, OverLimit: true,
	}, event.Trial{Feedback: "It ran.", Stats: []byte(`"secret"`), Charge: 0.0777}, event.Wait{Hours: 2, Charge: 0.0777},
		event.Incident{Text: "secret harm"}, event.ModelCall{Purpose: event.PurposeRouter, Text: "secret routing"},
	).Annotate("secret_label", "")
	seen := looks()
	contains(t, seen, "Which rule?", "The new one.", "It ran.")
	lacks(t, seen, "secret", "0777", "off limits)", `"outcome"`, "their limit", "INCIDENT")

	run.Score(1)
	contains(t, newFolder(t, b).out("show exp-1"), "secret_fact", "costs 0.0777")
}
