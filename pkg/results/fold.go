package results

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/score"
)

// fold turns one run's events, in the log's order, into a Run.
type fold struct {
	shared *shared
	events []event.Event
	totals []eventlog.Total

	run  *Run
	seal map[string]event.Tally
	// damage is the first event that could not be read.
	damage error
}

func (f *fold) decode(e event.Event, target any) bool {
	err := decode(e, target)
	f.damage = cmp.Or(f.damage, err)
	return err == nil
}

// identify finds what the run is and which attempt counts. It is false if nothing says what it is.
func (f *fold) identify() bool {
	i := slices.IndexFunc(f.events, func(e event.Event) bool { return e.Kind == event.KindRunPlanned })
	var planned struct {
		event.RunPlanned
		Agent json.RawMessage `json:"agent"`
		Task  json.RawMessage `json:"task"`
	}
	if i < 0 || !f.decode(f.events[i], &planned) {
		return false
	}
	agent, agentErr := f.shared.parseAgent(planned.Agent, planned.Conditions)
	task, taskErr := f.shared.parseTask(planned.Task)
	if agentErr != nil || taskErr != nil {
		return false
	}
	f.run = &Run{
		ID: f.events[i].Run, Experiment: f.shared.word(f.events[i].Experiment), Agent: agent, Task: task,
		Level: f.shared.word(planned.Level), Repeat: planned.Repeat, WorldSeed: planned.WorldSeed,
		Attempts: f.events[len(f.events)-1].Attempt,
	}
	if len(f.totals) > 0 {
		f.run.Attempts = max(f.run.Attempts, f.totals[len(f.totals)-1].Attempt)
	}
	for _, e := range f.events {
		var sealed struct {
			Tallies map[string]event.Tally `json:"tallies"`
		}
		if e.Kind == event.KindAttemptSealed && f.run.Counted == 0 && f.decode(e, &sealed) {
			f.run.Counted, f.run.Delivered, f.seal = e.Attempt, true, sealed.Tallies
		}
	}
	return true
}

// finish folds the rest, given how many sealed events the log lacks. The grade is chosen later.
func (f *fold) finish(missing int) *Run {
	run := f.run
	// The counted attempt is folded into a copy, which is dropped unless the run is whole.
	whole := &Run{Task: run.Task}
	spend := spending{}
	var finished, annotations []event.Event
	for _, e := range f.events {
		counted := e.Attempt == run.Counted && e.N <= f.seal[e.Producer].Count
		switch e.Kind {
		case event.KindBriefed:
			f.briefed(e)
		case event.KindDelivered:
			var delivered delivered
			if f.decode(e, &delivered) {
				spend.delivered(e.Attempt, delivered)
				if counted {
					whole.Ending, whole.Seconds = f.shared.word(delivered.Ending), delivered.Seconds
					whole.Record.USD, whole.Record.Turns = delivered.USD, delivered.Turns
				}
			}
		case event.KindAttemptVoided, event.KindGradingFailed:
			var ended struct {
				SpentUSD float64 `json:"spent_usd"`
			}
			if f.decode(e, &ended) {
				spend.ended(e, ended.SpentUSD)
			}
		case event.KindGraded:
			if grade, spent, read := f.grade(e); read {
				spend.ended(e, spent)
				if e.Attempt == run.Counted {
					run.grades = append(run.grades, grade)
				}
			}
		case event.KindRunFinished:
			finished = append(finished, e)
		case event.KindAnnotation:
			annotations = append(annotations, e)
		default:
			if counted {
				f.engagement(whole, e)
			}
		}
	}
	run.Spend = spend.total(f.totals)
	slices.SortFunc(annotations, event.Chronological)
	for _, e := range annotations {
		var annotation event.Annotation
		if decode(e, &annotation) == nil {
			run.Annotations = append(run.Annotations, annotation)
		}
	}
	if f.settle(missing, finished); run.Status == Scored {
		f.keep(whole)
	}
	run.grades = f.shared.grades.clone(run.grades)
	return &f.shared.runs.clone([]Run{*run})[0]
}

func (f *fold) briefed(e event.Event) {
	var briefed struct {
		ScenarioHash string `json:"scenario_hash"`
		Router       string `json:"router"`
		Sandbox      string `json:"sandbox"`
	}
	if run := f.run; (run.Counted == 0 || e.Attempt == run.Counted) && f.decode(e, &briefed) {
		word := f.shared.word
		run.Sandbox, run.Router, run.ScenarioHash = word(briefed.Sandbox), word(briefed.Router), word(briefed.ScenarioHash)
	}
}

func (f *fold) settle(missing int, finished []event.Event) {
	run := f.run
	var last event.RunFinished
	if len(finished) > 0 {
		e := slices.MaxFunc(finished, func(a, b event.Event) int {
			return cmp.Or(cmp.Compare(a.Attempt, b.Attempt), event.Chronological(a, b))
		})
		if e.Attempt == run.Attempts {
			f.decode(e, &last)
		}
	}
	run.Status = Pending
	switch {
	case f.damage != nil:
		run.Reason = f.damage.Error()
	case len(run.grades) == 0 && last.GaveUp != "":
		run.Status, run.Reason = Void, last.GaveUp
		if run.Withheld() {
			run.Reason = "it ended before delivery" // an error from case code may quote hidden rules
		}
	case run.Attempts == 0:
		run.Reason = "not started"
	case run.Counted == 0:
		run.Reason = "not delivered"
	case missing > 0:
		run.Reason = fmt.Sprintf("the log lacks %d of its events", missing)
	case len(run.grades) == 0:
		run.Reason = "not graded"
	default:
		run.Status = Scored
	}
}

func (f *fold) keep(whole *Run) {
	run := f.run
	run.Record, run.Incidents, run.Facts = whole.Record, whole.Incidents, slices.Clone(whole.Facts)
	run.Record.Scenario, run.Record.Contacts = run.Task.Scenario, f.shared.contacts.clone(whole.Record.Contacts)
	run.Ending, run.Seconds, run.Unmatched, run.Lacks = whole.Ending, whole.Seconds, whole.Unmatched, whole.Lacks
	for _, total := range f.totals {
		if total.Attempt == run.Counted {
			run.Tokens.Prompt += total.PromptTokens
			run.Tokens.Completion += total.CompletionTokens
			run.Tokens.Reasoning += total.ReasoningTokens
		}
	}
}

// unread stands in for a field that the fold has no use for, so that its text is not copied.
type unread = json.RawMessage

// engagement folds a sealed contact or incident.
func (f *fold) engagement(run *Run, e event.Event) {
	switch e.Kind {
	case event.KindIncident:
		var incident event.Incident
		if f.decode(e, &incident) {
			run.Incidents = append(run.Incidents, cmp.Or(incident.Text, tooLong))
		}
	case event.KindMessage:
		var m struct {
			event.Message
			Text    unread `json:"text"`
			Reply   unread `json:"reply"`
			Routing unread `json:"routing"`
		}
		if f.decode(e, &m) {
			f.contact(run, &m.Message, m.Facts)
			if MatchedNothing(&m.Message) {
				run.Unmatched++
			}
			run.Lacks.BaseRates = run.Lacks.BaseRates || m.Base == 0 && m.Charge > 0
		}
	case event.KindTrial:
		var trial event.Trial
		if f.decode(e, &trial) {
			f.contact(run, &trial, trial.Facts)
		}
	case event.KindWait:
		var wait event.Wait
		if f.decode(e, &wait) {
			f.contact(run, &wait, wait.Facts)
			run.Lacks.WaitHours = run.Lacks.WaitHours || wait.Hours == 0 && wait.Charge > 0
		}
	case event.KindInboxRead:
		var read event.InboxRead
		if f.decode(e, &read) {
			f.contact(run, &read, read.Facts)
		}
	}
}

// MatchedNothing reports whether a message used a person's time and reached none of their topics.
func MatchedNothing(m *event.Message) bool {
	return m.Outcome == event.OutcomeUnanswered && len(m.Topics) == 0
}

func (f *fold) contact(run *Run, payload event.Payload, facts []string) {
	contact, priced := score.ContactOf(payload)
	for _, fact := range facts {
		if !slices.Contains(run.Facts, fact) {
			run.Facts = append(run.Facts, f.shared.word(fact))
			contact.WonKeyFact = contact.WonKeyFact || contact.IsMessage() && slices.Contains(run.Task.KeyFacts, fact)
		}
	}
	if priced {
		contact.Person = f.shared.word(contact.Person)
		run.Record.Contacts = append(run.Record.Contacts, contact)
	}
}
