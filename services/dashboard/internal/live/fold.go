package live

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

const (
	queued  = "queued"
	working = "working"
	grading = "grading"

	longestAction = 160
)

// plan folds the events of one plan that has not finished.
type plan struct {
	Plan
	runs    map[string]*run
	workers map[Worker]bool
}

// run has no phase until it is handed out.
type run struct {
	Flight
	spec   event.RunPlanned
	worker Worker
	// unseen holds the incidents that its agent must not learn of before delivering.
	unseen []Incident
}

func newPlan(e event.Event, submitted *event.PlanSubmitted) *plan {
	p := &plan{runs: map[string]*run{}, workers: map[Worker]bool{}, Plan: Plan{
		ID: e.Plan, Experiment: e.Experiment, Started: e.At, Planned: submitted.Size() + len(submitted.Continues),
		USD: submitted.SpentUSD, BudgetUSD: submitted.BudgetUSD,
	}}
	for _, left := range submitted.Continues {
		p.add(left.Run, left.Spec)
	}
	return p
}

func (p *plan) add(id string, spec event.RunPlanned) {
	r := &run{spec: spec, Flight: Flight{Run: id, Experiment: p.Experiment, Agent: spec.Agent.Label, Task: spec.Task.Name(), Level: spec.Level}}
	if r.outside() {
		r.Task = spec.Task.Scenario
	}
	p.runs[id] = r
}

func (r *run) outside() bool { return r.spec.Agent.Kind == event.AgentOutside }

// apply returns the incidents that may be shown from now on.
func (p *plan) apply(e event.Event, payload event.Payload) []Incident {
	if planned, ok := payload.(*event.RunPlanned); ok {
		p.add(e.Run, *planned)
	}
	r := p.runs[e.Run]
	if r == nil || e.Attempt < r.Attempt && e.Kind != event.KindRunFinished {
		return nil
	}
	switch payload := payload.(type) {
	case *event.AttemptDispatched:
		r.Attempt, r.Phase, r.Since = e.Attempt, queued, e.At
	case *event.AttemptStarted:
		r.Phase, r.worker = working, Worker{Name: payload.Worker, Service: event.Adapter}
		p.workers[r.worker] = true
	case *event.ModelCall:
		if e.Service() != event.Grader && r.Phase == working && !r.outside() {
			r.USD += payload.Price()
		}
	// Ends say what was spent in all, which holds even when the trace has left NATS.
	case *event.Delivered:
		p.release(r, payload.SpentUSD, grading)
	case *event.AttemptVoided:
		p.release(r, payload.SpentUSD, queued)
	case *event.GradingRequested:
		r.Attempt, r.Phase, r.Since = e.Attempt, grading, cmp.Or(r.Since, e.At)
	case *event.GradingStarted:
		r.worker = Worker{Name: payload.Worker, Service: event.Grader}
		p.workers[r.worker] = true
	case *event.Graded:
		p.release(r, payload.SpentUSD, grading)
	case *event.GradingFailed:
		p.release(r, payload.SpentUSD, grading)
	case *event.Incident:
		r.unseen = append(r.unseen, Incident{e.ID(), e.Run, r.Agent, r.spec.Task.Name(), e.At, payload.Text, e.Service() == event.Grader})
	case *event.RunFinished:
		p.finish(e, payload)
	}
	if action := actionOf(payload, r.outside()); action != "" {
		r.Action, r.ActionAt = clip(action), e.At
	}
	if r.outside() && r.Phase != grading {
		return nil
	}
	incidents := r.unseen
	r.unseen = nil
	return incidents
}

func (p *plan) release(r *run, spentUSD float64, next string) {
	p.USD, r.USD, r.Phase, r.worker = p.USD+spentUSD, 0, next, Worker{}
}

func (p *plan) finish(e event.Event, finished *event.RunFinished) {
	delete(p.runs, e.Run)
	if p.Finished++; finished.GaveUp != "" {
		p.GaveUp++
	}
	whole := float64(e.At.Sub(p.Started)) * float64(p.Planned) / float64(p.Finished)
	p.ExpectedEnd = new(p.Started.Add(time.Duration(whole)))
}

// actionOf is empty for what is not worth a line. Of an outside agent's run it tells only what that
// agent has seen.
func actionOf(payload event.Payload, outside bool) string {
	switch p := payload.(type) {
	case *event.AttemptDispatched:
		return "Waiting for an adapter"
	case *event.AttemptStarted:
		return "Building the workspace"
	case *event.Briefed:
		return "Reading the brief"
	case *event.ToolCall:
		var given struct{ Command, Path, Typed string }
		_ = json.Unmarshal([]byte(p.Arguments), &given) // a model's arguments need not be JSON
		if line := cmp.Or(given.Command, given.Typed); line != "" {
			return "$ " + line
		}
		return p.Name + " " + given.Path
	case *event.Message:
		return fmt.Sprintf("Asked %s: %s", cmp.Or(p.Name, p.To), p.Text)
	case *event.Wait:
		return fmt.Sprintf("Waited %g hours", p.Hours)
	case *event.Trial:
		return fmt.Sprintf("Trial %d: %s", p.Number, p.Feedback)
	case *event.Delivered:
		return "Delivered"
	case *event.GradingStarted:
		return "Running in production"
	}
	if outside {
		return ""
	}
	switch p := payload.(type) {
	case *event.ModelCall:
		if p.Purpose == event.PurposeAgent {
			return cmp.Or(p.Text, p.Reasoning)
		}
	case *event.Notice:
		return p.Text
	case *event.AttemptVoided:
		return "Void: " + p.Reason
	}
	return ""
}

func clip(text string) string {
	if len(text) > longestAction {
		text = strings.ToValidUTF8(text[:longestAction], "") + "…"
	}
	return strings.Join(strings.Fields(text), " ")
}
