package live

import (
	"fmt"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

var start = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// twoRuns returns what adds an event of the first run to a plan of two, a minute after the last.
func twoRuns(tracker *Tracker, agent event.Agent) func(attempt int, producer string, payload event.Payload) {
	d, _ := tracker.join()
	at := start
	add := func(attempt int, producer string, payload event.Payload) {
		source := event.Source{Experiment: "e", Plan: "p", Run: "p-1", Attempt: attempt, Producer: producer}
		tracker.apply(d, event.Event{Source: source, Kind: payload.Kind(), At: at}, payload)
		at = at.Add(time.Minute)
	}
	task := event.Task{Scenario: "dock", Variant: "late"}
	add(0, event.Client, &event.PlanSubmitted{
		Agents: []event.Agent{agent}, Tasks: []event.PlannedTask{{Task: task, Levels: []string{"L3"}}}, WorldSeeds: []int64{0}, Repeats: 2,
	})
	add(0, event.Dispatcher, &event.RunPlanned{Agent: agent, Task: task})
	add(1, event.Dispatcher, &event.AttemptDispatched{})
	add(1, event.Adapter, &event.AttemptStarted{Worker: "w"})
	return add
}

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := fmt.Sprintf("%v", got); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestSpendAndProgressFollowTheAttempts(t *testing.T) {
	var tracker Tracker
	add := twoRuns(&tracker, event.Agent{Kind: event.AgentMinimal})
	call := &event.ModelCall{Purpose: event.PurposeAgent, Usage: event.Usage{USD: new(0.25)}}
	add(1, event.Adapter, call)
	add(1, event.Adapter, &event.ToolCall{ToolRequest: event.ToolRequest{Arguments: `{"command": "ls\n-l"}`}})
	s := tracker.Status()
	expect(t, "[0.25 working $ ls -l [{w adapter 1}]]", s.Plans[0].USD, s.Flights[0].Phase, s.Flights[0].Action, s.Workers)

	add(1, event.Dispatcher, &event.AttemptVoided{SpentUSD: 0.5})
	add(2, event.Dispatcher, &event.AttemptDispatched{})
	add(1, event.Adapter, call)
	s = tracker.Status()
	expect(t, "[0.5 queued 2 [{w adapter 0}]]", s.Plans[0].USD, s.Flights[0].Phase, s.Flights[0].Attempt, s.Workers)

	add(2, event.Adapter, &event.Delivered{SpentUSD: 1})
	add(2, event.Dispatcher, &event.RunFinished{})
	s = tracker.Status()
	expect(t, "[1.5 1 0 20m0s]", s.Plans[0].USD, s.Plans[0].Finished, s.InFlight, s.Plans[0].ExpectedEnd.Sub(start))
}

func TestAnOutsideAgentsIncidentShowsOnceItHasDelivered(t *testing.T) {
	var tracker Tracker
	add := twoRuns(&tracker, event.Agent{Kind: event.AgentOutside})
	add(1, event.Adapter, &event.Incident{Text: "flood"})
	s := tracker.Status()
	expect(t, "[[] dock Building the workspace]", s.Incidents, s.Flights[0].Task, s.Flights[0].Action)
	add(1, event.Adapter, &event.Delivered{})
	expect(t, "[flood]", tracker.Status().Incidents[0].Text)
}
