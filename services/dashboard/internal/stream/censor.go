package stream

import (
	"encoding/json"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/steps"
)

const runsRemembered = 50_000

// Streamed is the data of one server-sent event.
type Streamed struct {
	event.Event
	Withheld bool `json:"withheld,omitempty" doc:"The data holds only what the run's outside agent has seen, and n is 0."`
}

// censor keeps prices, facts and incidents from an outside agent, who may be watching.
type censor struct {
	agentOf func(event.Source) (event.Agent, bool)
	outside *lru.Cache[string, bool]
}

func newCensor(agentOf func(event.Source) (event.Agent, bool)) *censor {
	outside, _ := lru.New[string, bool](runsRemembered) // it fails only for a size below 1
	return &censor{agentOf, outside}
}

// pass judges by the event's place in its run, not by the time, so that a replay is the same.
func (c *censor) pass(e event.Event) (Streamed, bool) {
	if !c.isOutside(e) || followsDelivery(e) {
		return Streamed{Event: e}, true
	}
	redacted, shown := results.Redact(e)
	return Streamed{redacted, true}, shown
}

func followsDelivery(e event.Event) bool {
	switch e.Kind {
	case event.KindDelivered, event.KindAttemptSealed, event.KindGradingRequested:
		return true
	case event.KindRunFinished: // a reason for giving up may quote the case
		var finished event.RunFinished
		return json.Unmarshal(e.Data, &finished) == nil && finished.GaveUp == ""
	}
	return e.Service() == event.Grader
}

// isOutside is true where it cannot tell.
func (c *censor) isOutside(e event.Event) bool {
	if e.Kind == event.KindPlanSubmitted || e.Kind == event.KindRunPlanned {
		switch payload, _ := e.Decode(); payload := payload.(type) {
		case *event.PlanSubmitted:
			return steps.IsOutside(*payload)
		case *event.RunPlanned:
			c.outside.Add(e.Run, payload.Agent.Kind == event.AgentOutside)
		}
	}
	if outside, known := c.outside.Get(e.Run); known || e.Run == "" {
		return outside
	}
	agent, known := c.agentOf(e.Source)
	if known {
		c.outside.Add(e.Run, agent.Kind == event.AgentOutside)
	}
	return !known || agent.Kind == event.AgentOutside
}
