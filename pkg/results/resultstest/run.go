package resultstest

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
)

// Run adds the events of one run. Its methods begin an attempt when none is open.
type Run struct {
	ID string

	b                     *Builder
	spec                  event.RunPlanned
	attempt               int
	open                  bool
	tallies               map[string]event.Tally
	gradings, annotations int
	turns                 int
	usd                   *float64
}

// Run plans a run, which is pending until more is added.
func (b *Builder) Run(spec event.RunPlanned) *Run {
	b.runs++
	b.blob([]byte(spec.Task.Scenario))
	r := &Run{ID: fmt.Sprintf("%s-%0*d", b.plan.Plan, b.digits, b.runs), b: b, spec: spec, tallies: map[string]event.Tally{}}
	r.dispatch(spec)
	return r
}

func (r *Run) source(attempt int, producer string) event.Source {
	source := r.b.plan.As(producer)
	source.Run, source.Attempt = r.ID, attempt
	return source
}

// Emit adds a producer's next event to the latest attempt, even if that has ended.
func (r *Run) Emit(producer string, payload event.Payload) event.Event {
	tally := r.tallies[producer]
	e := r.b.add(r.source(r.attempt, producer), tally.Count+1, payload)
	r.tallies[producer] = tally.With(e)
	return e
}

func (r *Run) dispatch(payload event.Payload) {
	r.Emit(event.Instance(event.Dispatcher, r.b.plan.Plan), payload)
}

// rules give a brief the size of a real one.
var rules = strings.Repeat("\nWork inside the workspace, and ask the customer's people what the documents do not say.", 20)

func (r *Run) begin() {
	if r.open {
		return
	}
	r.attempt++
	r.open, r.tallies, r.turns, r.usd = true, map[string]event.Tally{}, 0, new(0.0)
	r.dispatch(event.AttemptDispatched{})
	r.Emit(event.Adapter, event.AttemptStarted{Worker: "test"})
	r.Emit(event.Adapter, event.Briefed{
		Brief: "Help " + r.spec.Task.Scenario + "." + rules, ScenarioHash: r.spec.Task.ScenarioHash,
		Router: "regex", Sandbox: r.sandbox(), Python: "3.9",
	})
}

func (r *Run) sandbox() string { return cmp.Or(r.spec.Sandbox, "bwrap") }

// Add adds events of the engagement, given as values, each from the service that produces its kind.
func (r *Run) Add(payloads ...event.Payload) *Run {
	r.begin()
	for _, payload := range payloads {
		producer := event.Adapter
		switch p := payload.(type) {
		case event.Message, event.Wait, event.InboxRead, event.TrialReserved, event.Trial:
			producer = event.Stakeholder
		case event.ModelCall:
			if p.Purpose == event.PurposeAgent {
				r.turns++
				if p.USD == nil || r.usd == nil {
					r.usd = nil
				} else {
					r.usd = new(*r.usd + *p.USD)
				}
			}
		}
		r.Emit(producer, payload)
	}
	return r
}

// Ask adds a message at the person's base rate. With no facts, it matches no topic.
func (r *Run) Ask(person string, charge float64, facts ...string) *Run {
	m := event.Message{
		Contact: event.Contact{Facts: facts}, To: person, Name: person, Text: "What should I know?",
		Reply: "Not sure.", Outcome: event.OutcomeUnanswered, Base: charge, Charge: charge,
	}
	if len(facts) > 0 {
		m.Reply, m.Outcome, m.Topics, m.Answers = "Here is how it works.", event.OutcomeAnswered, []string{"process"}, 1
	}
	return r.Add(m)
}

// Turn adds a model call of the agent's, and the command that it asked for.
func (r *Run) Turn(usd float64) *Run {
	request := event.ToolRequest{ID: "call", Name: "run_command", Arguments: `{"command":"ls"}`}
	return r.Add(event.ModelCall{
		Purpose: event.PurposeAgent, Model: r.spec.Agent.Model, ToolCalls: []event.ToolRequest{request},
		Usage: event.Usage{PromptTokens: 1000, CompletionTokens: 100, ReasoningTokens: 40, USD: &usd},
	}, event.ToolCall{ToolRequest: request, Output: "TASK.md\n"})
}

// Void fences the open attempt. What is added next begins another.
func (r *Run) Void(reason string) *Run {
	r.begin()
	r.dispatch(event.AttemptVoided{Reason: reason, Remedy: event.RemedyRetry})
	r.open = false
	return r
}

// GiveUp ends the plan's work on the run without a grade.
func (r *Run) GiveUp(reason string) *Run {
	r.dispatch(event.RunFinished{GaveUp: reason})
	return r
}

// Deliver ends the attempt and seals it.
func (r *Run) Deliver(ending string) *Run {
	r.begin()
	r.Emit(event.Stakeholder, event.ContactsClosed{})
	tallies := maps.Clone(r.tallies)
	maps.DeleteFunc(tallies, func(producer string, _ event.Tally) bool {
		return producer != event.Adapter && producer != event.Stakeholder
	})
	delivered := event.Delivered{
		Ending: ending, Summary: "Done.", Turns: new(r.turns), USD: r.usd, Seconds: 60, Tallies: tallies,
		Delivery: event.Delivery{
			Base: r.b.blob([]byte("base")), Overlay: r.b.blob([]byte("overlay")), Records: r.b.blob([]byte("records")),
		},
	}
	r.dispatch(event.SealOf(r.Emit(event.Adapter, delivered), &delivered))
	return r
}

// Grade adds a grading of the delivery: an event.Graded, by default with the run's own scenario
// hash, or an event.GradingFailed.
func (r *Run) Grade(result event.Payload) *Run {
	r.gradings++
	grading := fmt.Sprintf("%s-%d", r.b.plan.Plan, r.gradings)
	grader := event.Instance(event.Grader, grading)
	r.dispatch(event.GradingRequested{Grading: grading})
	r.Emit(grader, event.GradingStarted{Worker: "test"})
	graded, measured := result.(event.Graded)
	if !measured {
		r.Emit(grader, result)
		return r
	}
	graded.ScenarioHash = cmp.Or(graded.ScenarioHash, r.spec.Task.ScenarioHash)
	graded.Sandbox = cmp.Or(graded.Sandbox, r.sandbox())
	r.Emit(grader, graded)
	r.dispatch(event.RunFinished{})
	return r
}

// Score delivers, and grades the delivery at an uplift, with any incidents in production.
func (r *Run) Score(uplift float64, incidents ...string) *Run {
	return r.Deliver(event.EndFinished).Grade(event.Graded{
		KPI: 100 + 100*uplift, Baseline: 100, Reference: 200, KPIName: "orders", Incidents: incidents,
	})
}

// Annotate labels the whole run.
func (r *Run) Annotate(label, value string) *Run {
	r.annotations++
	producer := event.Instance(event.Client, fmt.Sprint("note-", r.annotations))
	r.b.add(r.source(0, producer), 1, event.Annotation{Author: "test", Label: label, Value: value})
	return r
}
