package routing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
	"github.com/fdegym/fdegym/pkg/scenario"
)

const (
	// replyTokens leaves room for a model that cannot do without reasoning.
	replyTokens = 2048
	// gateTries is how often a condition is judged alone before it counts as not met.
	gateTries = 2
)

// errRefused is a request that the provider will never take. The agent's words may be the cause,
// so it must not earn the agent a new attempt.
var errRefused = errors.New("the request was refused, so it counts as no match")

// ModelRouter routes by asking a language model.
type ModelRouter struct {
	// Name is provider/name.
	Name   string
	Client model.Client
	// Record is given every call, failed ones too, one at a time.
	Record func(ctx context.Context, began time.Time, call event.ModelCall) error

	recording sync.Mutex
}

// Route decides a question. It fails only if the provider or Record does: a reply that cannot be
// read, or a request that is refused, matches nothing, and the call's record says so.
func (r *ModelRouter) Route(ctx context.Context, q Question) (event.Routing, error) {
	matches, err := r.choose(ctx, q)
	if err == nil && len(matches) == 0 {
		matches, err = r.lookAgain(ctx, q)
	}
	for i := 0; err == nil && i < len(matches); i++ {
		matches[i].GateMet, err = r.passes(ctx, q, q.Person.Topic(matches[i].Topic), matches[i].GateMet)
	}
	if errors.Is(err, errRefused) {
		return event.Routing{Router: r.Name}, nil
	}
	return event.Routing{Router: r.Name, Matches: matches}, err
}

func (r *ModelRouter) choose(ctx context.Context, q Question) (matches []event.Match, err error) {
	var entries []topicEntry
	for _, topic := range q.Person.Topics {
		entries = append(entries, entryOf(&topic, topic.Gate.Items...))
	}
	if len(entries) == 0 {
		return nil, nil
	}
	err = r.call(ctx, choosePrompt, q.dossier(entries...), func(reply string) (flaw string) {
		matches, flaw = readChoice(reply, q.Person)
		return flaw
	})
	return matches, err
}

// lookAgain asks about each topic alone. One failure cancels no other call, whose price would be lost.
func (r *ModelRouter) lookAgain(ctx context.Context, q Question) (matches []event.Match, err error) {
	topics := q.Person.Topics
	asked, failures := make([]bool, len(topics)), make([]error, len(topics))
	var calls sync.WaitGroup
	for i := range topics {
		calls.Go(func() { asked[i], failures[i] = r.confirms(ctx, secondLookPrompt, q.dossier(entryOf(&topics[i]))) })
	}
	calls.Wait()
	for i, topic := range topics {
		if asked[i] && len(matches) < MostTopics {
			matches = append(matches, event.Match{Topic: topic.ID})
		}
	}
	return matches, cmp.Or(failures...)
}

// passes judges a topic's gate. metAtFirst is the verdict of the call that chose the topic.
func (r *ModelRouter) passes(ctx context.Context, q Question, topic *scenario.Topic, metAtFirst bool) (bool, error) {
	switch {
	case len(topic.Gate.Items) == 0:
		return requirementMet(topic, slices.Concat(openings(q.Earlier), []string{q.Text})), nil
	case metAtFirst && !topic.Gate.EachAlone:
		return true, nil
	}
	for _, condition := range topic.Gate.Items {
		var met bool
		var err error
		for try := 0; try < gateTries && !met && err == nil; try++ {
			met, err = r.confirms(ctx, gatePrompt, q.dossier(entryOf(topic, condition)))
		}
		if !met || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (r *ModelRouter) confirms(ctx context.Context, prompt string, about dossier) (yes bool, err error) {
	err = r.call(ctx, prompt, about, func(reply string) (flaw string) {
		yes, flaw = readVerdict(reply)
		return flaw
	})
	if errors.Is(err, errRefused) {
		return false, nil
	}
	return yes, err
}

// call asks the model, hands its reply to read, and records the call with any flaw that read found.
func (r *ModelRouter) call(ctx context.Context, prompt string, about dossier, read func(reply string) (flaw string)) error {
	record, err := event.Marshal(about)
	if err != nil {
		return err
	}
	began := time.Now()
	reply, failure := r.Client.Chat(ctx, model.Request{
		Messages:  []model.Message{{Role: model.RoleSystem, Text: prompt}, {Role: model.RoleUser, Text: string(record)}},
		MaxTokens: replyTokens, Temperature: new(0.0), Reasoning: model.ReasoningOff,
	})
	call := event.ModelCall{
		Purpose: event.PurposeRouter, Model: r.Name,
		Input: []event.ChatMessage{{Role: model.RoleSystem, Text: prompt}, {Role: model.RoleUser, Text: string(record)}},
		Text:  reply.Text, Reasoning: reply.Reasoning, Truncated: reply.Truncated, Usage: reply.Usage, Seconds: reply.Seconds,
	}
	switch model.FaultOf(failure) {
	case model.Overflow, model.Garbled, model.Rejected:
		failure = fmt.Errorf("%w: %w", errRefused, failure)
	default:
	}
	if failure == nil {
		call.Error = read(reply.Text)
	} else {
		call.Error, call.Seconds = failure.Error(), time.Since(began).Seconds()
	}
	r.recording.Lock()
	defer r.recording.Unlock()
	return cmp.Or(r.Record(ctx, began, call), failure)
}
