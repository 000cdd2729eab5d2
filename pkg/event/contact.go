package event

import "encoding/json"

// Contact is what all of the stakeholder service's events share.
type Contact struct {
	// Key is the request's idempotency key.
	Key string `json:"key"`
	// Clock is the customer's time when it began, as 2006-01-02T15:04:05. Absent without a clock.
	Clock string `json:"clock,omitempty"`
	// Facts are the facts released, whether or not they were known.
	Facts []string `json:"facts,omitempty"`
}

// What came of a message.
const (
	OutcomeAnswered   = "answered"
	OutcomeUnanswered = "unanswered"
	OutcomeOffLimits  = "off_limits"
	OutcomeGone       = "gone"
	OutcomeRefused    = "refused"
)

// Message is a question to a person, with its routing, reply and price.
type Message struct {
	Contact
	// To is the person's id.
	To    string `json:"to"`
	Name  string `json:"name"`
	Text  string `json:"text"`
	Reply string `json:"reply"`
	// Outcome is answered (at least one topic's answer), unanswered, off_limits, gone, or refused
	// (out of patience). The last two are neither counted nor charged.
	Outcome string `json:"outcome"`
	// Routing is absent when the message was not routed.
	Routing *Routing `json:"routing,omitempty"`
	// Topics are ids, with :gated, :needs_prior, :stalled or :too_soon where the answer was held.
	Topics []string `json:"topics,omitempty"`
	// Answers is the number of topics answered.
	Answers int `json:"answers"`
	// Base is the person's rate, and Charge what the case's rules make of it.
	Base   float64 `json:"base"`
	Charge float64 `json:"charge"`
	// OverLimit says that the message was past the person's soft limit.
	OverLimit bool `json:"over_limit,omitempty"`
}

// Counted reports whether the message used the person's time.
func (m Message) Counted() bool { return m.Outcome != OutcomeGone && m.Outcome != OutcomeRefused }

// Routing is the decision on what a message asks about.
type Routing struct {
	// Router is regex, offline or a model's name.
	Router string `json:"router"`
	// Matches has the most direct first.
	Matches []Match `json:"matches,omitempty"`
}

// Match is a topic that a message asks about.
type Match struct {
	Topic string `json:"topic"`
	// GateMet is true also for a topic with no gate.
	GateMet bool `json:"gate_met"`
}

// Wait is time let pass on the customer's calendar.
type Wait struct {
	Contact
	Hours  float64 `json:"hours"`
	Charge float64 `json:"charge"`
}

// InboxRead is the first reading of unasked messages. It is free.
type InboxRead struct {
	Contact
	Items []InboxItem `json:"items"`
}

// InboxItem is a message that came unasked.
type InboxItem struct {
	ID   string `json:"id"`
	From string `json:"from"`
	Text string `json:"text"`
}

// TrialReserved takes one trial from the allowance, before it runs.
type TrialReserved struct {
	Contact
	Number int `json:"number"`
}

// Trial is a trial run's result and price. It has the key of its reservation.
type Trial struct {
	Contact
	Number   int      `json:"number"`
	Feedback string   `json:"feedback"`
	Topics   []string `json:"topics,omitempty"`
	// Stats is whatever the case recorded.
	Stats json.RawMessage `json:"stats,omitempty"`
	// Base is the list price of this trial; Charge adds the case's extra cost.
	Base   float64 `json:"base"`
	Charge float64 `json:"charge"`
}

// ContactsClosed is the stakeholder service's last event of an attempt.
type ContactsClosed struct {
	Contact
}
