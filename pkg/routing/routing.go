// Package routing decides which of a person's topics a message asks about.
package routing

import (
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// The routers that need no model.
const (
	NameRegex   = "regex"
	NameOffline = "offline"
)

// Remembered is how many earlier messages to a person count as evidence for a gate.
const Remembered = 4

// Question is a message in its context.
type Question struct {
	Cast   *scenario.Cast
	Person *scenario.Person
	Text   string
	// Earlier holds the last messages to the same person, oldest first.
	Earlier []string
}

// Name says which router serves a cast: regex, offline, or the model if one is set.
func Name(cast *scenario.Cast, model string) string {
	switch {
	case cast.Matcher == scenario.MatcherRegex:
		return NameRegex
	case model == "":
		return NameOffline
	}
	return model
}

// ByModel reports whether a router's name is a model's.
func ByModel(router string) bool { return router != NameRegex && router != NameOffline }

// WithoutModel routes by the cast's patterns if it asks for that, and offline otherwise.
func WithoutModel(q Question) event.Routing {
	if q.Cast.Matcher == scenario.MatcherRegex {
		return event.Routing{Router: NameRegex, Matches: withGates(triggered(q), q.Text)}
	}
	return event.Routing{Router: NameOffline, Matches: withGates(offlineTopics(q), append([]string{q.Text}, q.Earlier...)...)}
}

// NeedsModel lists, as person.topic, the gates that nothing but a model can pass.
func NeedsModel(cast *scenario.Cast) []string {
	var gates []string
	for _, person := range cast.People {
		for _, topic := range person.Topics {
			if topic.Gated() && len(topic.Requires) == 0 {
				gates = append(gates, person.ID+"."+topic.ID)
			}
		}
	}
	return gates
}

func triggered(q Question) []*scenario.Topic {
	var topics []*scenario.Topic
	for i := range q.Person.Topics {
		if topic := &q.Person.Topics[i]; topic.Triggers.FoundIn(q.Text) {
			topics = append(topics, topic)
		}
	}
	return topics
}

func withGates(topics []*scenario.Topic, evidence ...string) []event.Match {
	var matches []event.Match
	for _, topic := range topics {
		matches = append(matches, event.Match{Topic: topic.ID, GateMet: requirementMet(topic, evidence)})
	}
	return matches
}

func requirementMet(topic *scenario.Topic, evidence []string) bool {
	return !topic.Gated() || slices.ContainsFunc(evidence, topic.Requires.FoundIn)
}
