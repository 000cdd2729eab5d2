package official

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// batchName is <case>.v<variant's position>-<level>-<agent>-<repeat>.
var batchName = regexp.MustCompile(`\.v\d+-L\d-(.+)-(\d{1,6})$`)

// spec says what a run is. The task may be nil.
func (f *folder) spec(label string, task *scenario.Task) event.RunPlanned {
	spec := event.RunPlanned{
		Agent: event.Agent{Kind: event.AgentCommand, Model: f.result.Agent.Model},
		Task:  event.Task{Scenario: f.meta.Engagement, Variant: f.variant(), ScenarioHash: f.result.Stamp.Scenario},
		Level: f.meta.Level, Repeat: 1,
	}
	var named string
	if match := batchName.FindStringSubmatch(f.name); match != nil {
		named = match[1]
		_, _ = fmt.Sscan(match[2], &spec.Repeat) // it matched
	}
	if f.result.Repeat != nil {
		spec.Repeat = *f.result.Repeat
	}
	spec.Agent.Label = cmp.Or(label, f.result.Agent.Slug, named, f.result.Agent.Model, "official")
	if task != nil {
		s := task.Scenario
		spec.Task.Sector, spec.Task.KeyFacts, spec.Task.Private = s.Engagement.Sector, s.KeyFacts, s.Engagement.Private
	}
	return spec
}

func (f *folder) variant() string { return cmp.Or(f.meta.Variant, scenario.BaseVariant) }

// story gives a run the events that the services would have produced.
type story struct {
	source  event.Source
	now     time.Time
	tallies map[string]event.Tally
	events  []event.Event
	blobs   [][]byte
	err     error
}

func (s *story) add(producer string, payload event.Payload) event.Event {
	// A microsecond apart, so that events of no known time keep their order.
	s.now = s.now.Add(time.Microsecond)
	e, err := event.New(s.source.As(producer), s.tallies[producer].Count+1, s.now, payload)
	var blobs [][]byte
	if err == nil {
		e, blobs, err = event.Spill(e)
	}
	s.err, s.tallies[producer] = cmp.Or(s.err, err), s.tallies[producer].With(e)
	s.events, s.blobs = append(s.events, e), append(s.blobs, blobs...)
	return e
}

// moment reads a time in seconds, which is since 1970 or, if small, since the run began.
func moment(seconds float64, began time.Time) time.Time {
	const earliest, latest = 1e9, 1e10
	if seconds >= earliest && seconds < latest {
		return time.UnixMicro(int64(seconds * 1e6))
	}
	return began.Add(time.Duration(max(0, min(seconds, earliest)) * 1e9))
}

// tell makes the events of a run whose source names the attempt. A run with no times of its own
// takes that of the import.
func (f *folder) tell(source event.Source, spec event.RunPlanned, task *scenario.Task, imported time.Time) (*story, error) {
	began := imported
	if len(f.asks) > 0 {
		began = moment(f.asks[0].Time, began).Add(-time.Second)
	}
	if len(f.steps) > 0 {
		if first := moment(parseStep(f.steps[0]).Time, began).Add(-time.Millisecond); first.Before(began) {
			began = first
		}
	}
	s := &story{source: source, now: began, tallies: map[string]event.Tally{}}
	dispatcher := event.Instance(event.Dispatcher, source.Plan)
	s.source.Attempt = 0
	s.add(dispatcher, spec)
	s.source.Attempt, s.tallies = source.Attempt, map[string]event.Tally{}
	f.engage(s, began, task)

	if f.void != "" {
		s.add(dispatcher, event.AttemptVoided{Reason: f.void, Remedy: event.RemedyGiveUp})
		s.add(dispatcher, event.RunFinished{GaveUp: f.void})
	} else {
		graded, err := f.graded(task)
		if err != nil {
			return nil, err
		}
		agent := f.result.Agent
		if agent.PromptTokens > 0 || agent.CompletionTokens > 0 {
			// Tokens are added up from calls, and the result has only their sum.
			s.add(event.Adapter, event.ModelCall{
				Purpose: event.PurposeAgent, Model: agent.Model,
				Usage: event.Usage{PromptTokens: agent.PromptTokens, CompletionTokens: agent.CompletionTokens, USD: agent.USD},
			})
		}
		delivered := event.Delivered{
			Ending: cmp.Or(agent.Ending, event.EndFinished), Summary: agent.Summary,
			Turns: agent.Turns, USD: agent.USD, Seconds: agent.Seconds, Tallies: maps.Clone(s.tallies),
		}
		s.add(dispatcher, event.SealOf(s.add(event.Adapter, delivered), &delivered))
		s.add(event.Instance(event.Grader, source.Plan+"-1"), graded)
		s.add(dispatcher, event.RunFinished{})
	}
	slices.SortStableFunc(s.events, func(a, b event.Event) int {
		return cmp.Or(cmp.Compare(a.Attempt, b.Attempt), cmp.Compare(a.Producer, b.Producer))
	})
	return s, s.err
}

// step is as much of a line of the agent's log as the format fixes.
type step struct {
	Time float64 `json:"t"`
	Kind string  `json:"kind"`
}

func parseStep(line string) (s step) {
	_ = json.Unmarshal([]byte(line), &s) // the line is kept as text either way
	return s
}

func (f *folder) engage(s *story, began time.Time, task *scenario.Task) {
	var cast *scenario.Cast
	if task != nil {
		cast = task.Cast
	}
	for _, line := range f.steps {
		parsed := parseStep(line)
		s.now = moment(parsed.Time, began)
		s.add(event.Adapter, event.Notice{About: cmp.Or(parsed.Kind, "agent"), Text: line})
	}
	lastStep := s.now
	for i, payload := range contacts(f.asks, cast) {
		s.now = moment(f.asks[i].Time, began)
		s.add(event.Stakeholder, payload)
	}
	if lastStep.After(s.now) {
		s.now = lastStep
	}
	s.add(event.Stakeholder, event.ContactsClosed{})
}

func (f *folder) graded(task *scenario.Task) (event.Graded, error) {
	r := f.result
	if task != nil {
		r.Baseline, r.Reference = cmp.Or(task.Baseline, r.Baseline), cmp.Or(task.Reference, r.Reference)
	}
	if r.KPI == nil || r.Baseline == nil || r.Reference == nil {
		return event.Graded{}, errors.New(resultFile + " does not give kpi, kpi_baseline and kpi_oracle as numbers")
	}
	graded := event.Graded{
		KPI: *r.KPI, Baseline: *r.Baseline, Reference: *r.Reference, KPIName: r.KPIName,
		Summary: textOf(r.Summary), Detail: f.rawResult, ScenarioHash: r.Stamp.Scenario,
	}
	for _, incident := range r.Incidents {
		graded.Incidents = append(graded.Incidents, textOf(incident))
	}
	return graded, nil
}
