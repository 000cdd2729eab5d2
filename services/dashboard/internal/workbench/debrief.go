package workbench

import (
	"context"
	"errors"
	"slices"

	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/score"
)

// debrief says where the missed facts were, and never what they are.
type debrief struct {
	Arithmetic *analysis.Arithmetic  `json:"arithmetic"`
	Ending     string                `json:"ending"`
	Incidents  []string              `json:"incidents"`
	Contacts   []charge              `json:"contacts"`
	KeyFacts   int                   `json:"key_facts"`
	Learned    int                   `json:"learned"`
	Missed     []lead                `json:"missed"`
	Changes    []filetree.Difference `json:"changes"`
}

type charge struct {
	Kind   event.Kind `json:"kind"`
	Person string     `json:"person,omitempty"`
	Text   string     `json:"text,omitempty"`
	Reply  string     `json:"reply,omitempty"`
	Hours  float64    `json:"hours,omitempty"`
	Price  float64    `json:"price"`
	Won    int        `json:"won" doc:"The key facts that it was the first to bring."`
}

// lead is a way to one key fact that was missed.
type lead struct {
	Person string `json:"person,omitempty" doc:"Absent where only a trial would have shown it."`
	Role   string `json:"role,omitempty"`
	About  string `json:"about,omitempty" doc:"What to have asked about."`
	Inbox  bool   `json:"inbox,omitempty" doc:"It comes unasked."`
}

func (w *Workbench) debriefOf(ctx context.Context, run *results.Run) (*debrief, error) {
	d := &debrief{
		Arithmetic: analysis.ArithmeticOf(run, score.Default()), Ending: run.Ending, Incidents: append([]string{}, run.Incidents...),
		KeyFacts: len(run.Task.KeyFacts), Learned: run.KeyFactsLearned(), Missed: []lead{},
	}
	var err error
	if d.Contacts, err = w.charges(ctx, run); err != nil {
		return nil, err
	}
	if d.Changes, err = trace.Diff(ctx, w.log, run); err != nil && !errors.Is(err, trace.ErrNoDelivery) {
		return nil, err
	}
	task, err := scenario.NewFetcher().Task(ctx, w.log, *run.Task)
	if err != nil {
		return nil, err
	}
	for _, fact := range run.MissedKeyFacts() {
		d.Missed = append(d.Missed, leadTo(fact, task.Cast))
	}
	return d, nil
}

func (w *Workbench) charges(ctx context.Context, run *results.Run) ([]charge, error) {
	charges, weights, unknown := []charge{}, score.Default(), slices.Clone(run.Task.KeyFacts)
	filter := eventlog.Filter{Runs: []string{run.ID}, Kinds: []event.Kind{event.KindMessage, event.KindWait, event.KindTrial, event.KindInboxRead}}
	for e, err := range w.log.Events(ctx, filter) {
		var payload event.Payload
		if err == nil {
			payload, err = e.Decode()
		}
		if err != nil {
			return nil, err
		}
		c, facts := chargeOf(payload)
		if priced, counts := score.ContactOf(payload); counts {
			c.Price = weights.Price(run.Task.Scenario, &priced).Float()
		}
		before := len(unknown)
		unknown = slices.DeleteFunc(unknown, func(fact string) bool { return slices.Contains(facts, fact) })
		c.Kind, c.Won = e.Kind, before-len(unknown)
		charges = append(charges, c)
	}
	return charges, nil
}

func chargeOf(payload event.Payload) (_ charge, facts []string) {
	switch p := payload.(type) {
	case *event.Message:
		return charge{Person: p.Name, Text: p.Text, Reply: p.Reply}, p.Facts
	case *event.Wait:
		return charge{Hours: p.Hours}, p.Facts
	case *event.Trial:
		return charge{Reply: p.Feedback}, p.Facts
	case *event.InboxRead:
		return charge{}, p.Facts
	}
	return charge{}, nil
}

func leadTo(fact string, cast *scenario.Cast) lead {
	for _, person := range cast.People {
		for _, topic := range person.Topics {
			if !person.OffLimits && slices.Contains(topic.Facts, fact) {
				return lead{Person: person.Name, Role: person.Role, About: topic.About}
			}
		}
	}
	for _, item := range cast.Inbox {
		if slices.Contains(item.Facts, fact) {
			return lead{Person: item.From, Inbox: true}
		}
	}
	return lead{}
}
