package research

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fdegym/fdegym/internal/report/story"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

type timelineQuestion struct {
	RunPath
	Weighting
	Attempt int      `query:"attempt" minimum:"0" doc:"By default the one that counts, or else the last."`
	Kinds   []string `query:"kind,explode"`
	Offset  int      `query:"offset" minimum:"-1" doc:"-1 gives the last page."`
	Limit   int      `query:"limit" minimum:"1" maximum:"1000" default:"200"`
	Event   string   `query:"event" doc:"An event's id. It picks the attempt and the page that hold it."`
}

type timeline struct {
	Attempt  int         `json:"attempt"`
	Began    time.Time   `json:"began"`
	Ended    time.Time   `json:"ended" doc:"The time of the attempt's delivery, or of its latest event."`
	Total    int         `json:"total"`
	Offset   int         `json:"offset"`
	Events   []happening `json:"events"`
	Progress []progress  `json:"progress" doc:"One for each contact of the whole attempt."`
}

type happening struct {
	ID       string          `json:"id,omitempty" doc:"Absent while the run is withheld."`
	Kind     event.Kind      `json:"kind"`
	Producer string          `json:"producer"`
	At       time.Time       `json:"at"`
	Data     json.RawMessage `json:"data"`
	Price    *float64        `json:"price,omitempty" doc:"What the contact costs under the weights."`
	Won      []wonFact       `json:"won,omitempty" doc:"The facts that it was the first to bring."`
}

type wonFact struct {
	ID  string `json:"id"`
	Key bool   `json:"key"`
}

type progress struct {
	Event    string    `json:"event"`
	At       time.Time `json:"at"`
	Cost     float64   `json:"cost" doc:"Of the contacts so far."`
	Coverage float64   `json:"coverage" doc:"The share of the key facts learned so far."`
}

func (s *server) timeline(ctx context.Context, q *timelineQuestion) (*timeline, error) {
	weights, err := q.weights()
	if err != nil {
		return nil, err
	}
	run, err := s.find(ctx, q.Run)
	if err != nil {
		return nil, err
	}
	t := &timeline{Attempt: cmp.Or(q.Attempt, run.Counted, run.Attempts), Events: []happening{}, Progress: []progress{}}
	var events []event.Event
	for e, err := range (story.Story{Log: s.log, Run: run}).Events(ctx) {
		if err != nil {
			return nil, err
		}
		if events = append(events, e); q.Event != "" && e.ID() == q.Event {
			t.Attempt = e.Attempt
		}
	}
	ledger := ledger{run: run, weights: weights}
	for _, e := range events {
		if e.Attempt == t.Attempt && e.Kind != event.KindAnnotation {
			if h := t.add(&ledger, e); len(q.Kinds) == 0 || slices.Contains(q.Kinds, string(e.Kind)) {
				t.Events = append(t.Events, h)
			}
		}
	}
	return t, t.cut(q)
}

func (t *timeline) cut(q *timelineQuestion) error {
	t.Total, t.Offset = len(t.Events), q.Offset
	wanted := max(t.Total-1, 0)
	if q.Event != "" {
		if wanted = slices.IndexFunc(t.Events, func(h happening) bool { return h.ID == q.Event }); wanted < 0 {
			return huma.Error404NotFound("the run has no event with that id")
		}
	}
	if q.Event != "" || q.Offset < 0 {
		t.Offset = wanted - wanted%q.Limit
	}
	t.Events = window(t.Events, t.Offset, q.Limit)
	return nil
}

// ledger adds up an attempt's contacts.
type ledger struct {
	run       *results.Run
	weights   score.Weights
	cost      score.Fixed
	facts     []string
	keyFacts  int
	delivered bool
}

func (t *timeline) add(l *ledger, e event.Event) happening {
	if t.Began = cmp.Or(t.Began, e.At); !l.delivered {
		t.Ended, l.delivered = e.At, e.Kind == event.KindDelivered
	}
	h := happening{Kind: e.Kind, Producer: e.Producer, At: e.At, Data: e.Data}
	if l.run.Withheld() {
		return h
	}
	if h.ID = e.ID(); e.Service() != event.Stakeholder {
		return h
	}
	payload, _ := e.Decode() // verify names what cannot be read
	if contact, priced := score.ContactOf(payload); priced {
		price := l.weights.Price(l.run.Task.Scenario, &contact)
		h.Price, l.cost = new(price.Float()), l.cost+price
	}
	if h.Won = l.learn(e); h.Price != nil || h.Won != nil {
		t.Progress = append(t.Progress, progress{h.ID, e.At, l.cost.Float(), float64(l.keyFacts) / float64(max(len(l.run.Task.KeyFacts), 1))})
	}
	return h
}

func (l *ledger) learn(e event.Event) (won []wonFact) {
	var released event.Contact
	_ = json.Unmarshal(e.Data, &released)
	for _, id := range released.Facts {
		if !slices.Contains(l.facts, id) {
			fact := wonFact{id, slices.Contains(l.run.Task.KeyFacts, id)}
			if l.facts, won = append(l.facts, id), append(won, fact); fact.Key {
				l.keyFacts++
			}
		}
	}
	return won
}
