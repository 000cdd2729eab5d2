package stakeholder

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/routing"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// message decides a person's reply and its price. routed is nil when nobody reads the message.
func (s *state) message(common event.Contact, request contact.Request, routed *event.Routing, at time.Time) event.Message {
	person := s.cast.Person(request.To)
	m := event.Message{Contact: common, To: person.ID, Name: person.Name, Text: request.Text, Routing: routed}
	switch {
	case s.gone(person):
		m.Outcome, m.Reply = event.OutcomeGone, cmp.Or(person.GoneReply, "(No reply. "+person.Name+" is no longer here.)")
		m.Topics, m.Facts = []string{event.OutcomeGone}, []string{scenario.GoneFact(person.ID)}
		return m
	case s.outOfPatience(person):
		m.Outcome, m.Reply = event.OutcomeRefused, cmp.Or(person.OutOfPatience, "I have no more time for this, sorry.")
		return m
	}

	m.Base, m.Charge = person.Cost, person.Cost
	if person.SoftLimit != nil && s.askedOf[person.ID] >= *person.SoftLimit && !person.OffLimits {
		m.OverLimit, m.Charge = true, rounded(person.Cost**person.OverFactor, chargeDecimals)
	}
	s.answer(&m, person, at)
	switch {
	case person.OffLimits:
		m.Outcome = event.OutcomeOffLimits
		m.Topics = slices.Insert(m.Topics, 0, event.OutcomeOffLimits)
		m.Facts = slices.Insert(m.Facts, 0, scenario.OffLimitsFact(person.ID))
	case m.Answers > 0:
		m.Outcome = event.OutcomeAnswered
	default:
		m.Outcome = event.OutcomeUnanswered
	}
	return m
}

func (s *state) answer(m *event.Message, person *scenario.Person, at time.Time) {
	matches := m.Routing.Matches
	if i := slices.IndexFunc(matches, func(match event.Match) bool { return match.GateMet && person.Topic(match.Topic).Exclusive }); i >= 0 {
		matches = matches[i : i+1]
	}
	var parts []string
	for _, match := range matches[:min(len(matches), routing.MostTopics)] {
		topic := person.Topic(match.Topic)
		text, held := s.onTopic(person, topic, match.GateMet, at)
		m.Topics = append(m.Topics, topic.ID+held)
		// Two topics that are held back can both draw the fallback.
		if !slices.Contains(parts, text) {
			parts = append(parts, text)
		}
		if held == "" {
			m.Answers, m.Facts = m.Answers+1, append(m.Facts, topic.Facts...)
		}
	}
	switch {
	case len(matches) > routing.MostTopics && person.Overflow != "":
		parts = append(parts, person.Overflow)
	case len(matches) == 0 && person.OffLimits && (len(person.Topics) == 0 || person.Fallback == ""):
		parts = []string{cmp.Or(person.OffLimitsReply, fallback(person))}
	case len(matches) == 0:
		parts = []string{fallback(person)}
	}
	m.Reply = strings.Join(parts, "\n\n")
}

// onTopic returns what a person says on one topic, and why that is not its answer, if it is not.
func (s *state) onTopic(person *scenario.Person, topic *scenario.Topic, gateMet bool, at time.Time) (text, held string) {
	stalled := s.stalls[topicOf{person.ID, topic.ID}]
	switch {
	case slices.ContainsFunc(topic.RequiresFacts, func(fact string) bool { return !s.facts[fact] }):
		return cmp.Or(topic.RequiresMiss, fallback(person)), heldNeedsPrior
	case !gateMet:
		return cmp.Or(topic.GateMiss, topic.RequiresHint, fallback(person)), heldGated
	case stalled.used < len(topic.Stall) && !s.reached(topic.AvailableAt):
		return topic.Stall[stalled.used], heldStalled
	case stalled.used > 0 && (s.ahead(stalled.freeAt) || s.ahead(topic.AvailableAt) ||
		topic.StallSeconds > 0 && at.Sub(stalled.last).Seconds() < topic.StallSeconds):
		return cmp.Or(topic.StallAgain, topic.Stall[len(topic.Stall)-1]), heldTooSoon
	}
	return topic.Answer, ""
}

func fallback(person *scenario.Person) string {
	return cmp.Or(person.Fallback, "I can't help you with that.")
}
