package stakeholder

import (
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/routing"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// Why a topic's answer was held back, as a suffix of its id.
const (
	heldNeedsPrior = ":needs_prior"
	heldGated      = ":gated"
	heldStalled    = ":stalled"
	heldTooSoon    = ":too_soon"
)

// state is the fold of one attempt's contacts. It does no I/O and has no clock of its own.
type state struct {
	cast *scenario.Cast
	// now is the customer's time. It means nothing without a clock.
	now time.Time
	// asked and askedOf count the messages that used someone's time.
	asked   int
	askedOf map[string]int
	earlier map[string][]string
	facts   map[string]bool
	stalls  map[topicOf]stall
	read    map[string]bool
	// trials is the number of the last trial reserved, and reservedBy its key until it is priced.
	trials     int
	reservedBy string
	closed     bool

	// replies holds, for each contact, what a repeat of its request is told.
	replies  map[requestID]contact.Reply
	tally    event.Tally
	spentUSD float64
}

type topicOf struct{ person, topic string }

type stall struct {
	used int
	// last is in real time, and freeAt in the customer's.
	last, freeAt time.Time
}

type requestID struct {
	op  contact.Op
	key string
}

func newState(cast *scenario.Cast) *state {
	s := &state{
		cast: cast, askedOf: map[string]int{}, earlier: map[string][]string{}, facts: map[string]bool{},
		stalls: map[topicOf]stall{}, read: map[string]bool{}, replies: map[requestID]contact.Reply{},
	}
	if cast.Clock != nil {
		s.now = cast.Clock.Start
	}
	return s
}

// seen counts the contacts so far.
func (s *state) seen() int { return len(s.replies) }

// apply folds in a stored event. It takes what the event says, and decides nothing again.
func (s *state) apply(e event.Event, payload event.Payload) {
	s.tally = s.tally.With(e)
	switch payload := payload.(type) {
	case *event.ModelCall:
		s.spentUSD += payload.Price()
	case *event.Message:
		s.learn(payload.Facts)
		s.noteMessage(payload, e.At)
		s.remember(contact.Ask, payload.Key, contact.Reply{View: s.answerView(payload)})
	case *event.Wait:
		s.now = s.now.Add(hours(payload.Hours))
		s.remember(contact.Wait, payload.Key, contact.Reply{View: s.view()})
	case *event.InboxRead:
		view := s.inboxView()
		for _, item := range payload.Items {
			s.read[item.ID] = true
		}
		s.learn(payload.Facts)
		view.InboxNew = len(s.unread())
		s.remember(contact.Inbox, payload.Key, contact.Reply{View: view})
	case *event.TrialReserved:
		s.trials, s.reservedBy = payload.Number, payload.Key
		s.remember(contact.ReserveTrial, payload.Key, contact.Reply{Trial: payload.Number})
	case *event.Trial:
		s.learn(payload.Facts)
		view := s.view()
		s.reservedBy, view.Day, view.Feedback = "", payload.Number, payload.Feedback
		s.remember(contact.PriceTrial, payload.Key, contact.Reply{View: view})
	case *event.ContactsClosed:
		s.closed = true
		s.remember(contact.Close, payload.Key, contact.Reply{Tally: s.tally})
	}
}

func (s *state) remember(op contact.Op, key string, reply contact.Reply) {
	reply.Seen, reply.SpentUSD = s.seen()+1, s.spentUSD
	s.replies[requestID{op, key}] = reply
}

func (s *state) learn(facts []string) {
	for _, fact := range facts {
		// That someone has gone is for the log alone.
		if !strings.HasPrefix(fact, scenario.GoneFact("")) {
			s.facts[fact] = true
		}
	}
}

func (s *state) noteMessage(message *event.Message, at time.Time) {
	if message.Outcome == event.OutcomeGone {
		return
	}
	if message.Counted() {
		s.asked++
		s.askedOf[message.To]++
		earlier := append(s.earlier[message.To], message.Text) //nolint:gocritic // it is put back, cut, on the next line
		s.earlier[message.To] = earlier[max(0, len(earlier)-routing.Remembered):]
	}
	for _, logged := range message.Topics {
		if id, stalled := strings.CutSuffix(logged, heldStalled); stalled {
			s.noteStall(topicOf{message.To, id}, at)
		}
	}
	if s.cast.Clock != nil {
		s.now = s.now.Add(hours(*s.cast.Clock.AskMinutes / 60))
	}
}

func (s *state) noteStall(of topicOf, at time.Time) {
	next := stall{used: s.stalls[of].used + 1, last: at}
	if topic := s.cast.Person(of.person).Topic(of.topic); topic != nil {
		next.freeAt = s.now.Add(hours(topic.AvailableAfterHours))
	}
	s.stalls[of] = next
}

func hours(count float64) time.Duration {
	return time.Duration(count * float64(time.Hour)).Round(time.Second)
}

// reached and ahead are both false without a clock, and for a time that is not given.
func (s *state) reached(moment time.Time) bool {
	return s.cast.Clock != nil && !moment.IsZero() && !s.now.Before(moment)
}

func (s *state) ahead(moment time.Time) bool { return s.cast.Clock != nil && s.now.Before(moment) }

func (s *state) hoursPassed(count float64) bool {
	return s.cast.Clock != nil && s.reached(s.cast.Clock.Start.Add(hours(count)))
}

func (s *state) gone(person *scenario.Person) bool {
	return s.reached(person.GoneAt) ||
		person.GoneAfterHours != nil && s.hoursPassed(*person.GoneAfterHours) ||
		person.GoneAfterAsks != nil && s.asked >= *person.GoneAfterAsks
}

func (s *state) outOfPatience(person *scenario.Person) bool {
	return person.Patience != nil && s.askedOf[person.ID] >= *person.Patience ||
		s.cast.TotalQuestions != nil && s.asked >= *s.cast.TotalQuestions
}

func (s *state) arrived(item scenario.InboxItem) bool {
	return (item.AfterHours == nil || s.hoursPassed(*item.AfterHours)) &&
		s.asked >= item.AfterAsks && (item.AfterFact == "" || s.facts[item.AfterFact])
}

func (s *state) unread() []scenario.InboxItem {
	var items []scenario.InboxItem
	for _, item := range s.cast.Inbox {
		if s.arrived(item) && !s.read[item.ID] {
			items = append(items, item)
		}
	}
	return items
}
