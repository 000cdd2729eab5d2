package score

import "github.com/fdegym/fdegym/pkg/event"

// Record is all that a run's score depends on.
type Record struct {
	Scenario                 string
	KPI, Baseline, Reference float64
	Incident                 bool
	Contacts                 []Contact
	// USD and Turns are the counted attempt's own model use, and nil where that is unknown.
	USD   *float64
	Turns *int
}

// ContactKind says which weights apply to a contact.
type ContactKind uint8

// The first three are messages.
const (
	Answered ContactKind = iota
	Unanswered
	OffLimits
	Trial
	Wait
)

// Contact is a counted message, a trial that ran, or a wait.
type Contact struct {
	Kind ContactKind
	// WonKeyFact marks a message that was the first to bring one of the task's key facts.
	WonKeyFact bool
	// Topics is how many topics a message had answered.
	Topics int32
	Person string
	// Base and Excess add up to what the case charged. Only messages have an excess.
	Base, Excess float64
	// Days is the length of a wait.
	Days float64
}

// IsMessage reports whether the contact used a person's time.
func (c Contact) IsMessage() bool { return c.Kind <= OffLimits }

// ContactOf returns the contact that a payload records, or false if it is free under all weights.
func ContactOf(payload event.Payload) (Contact, bool) {
	switch p := payload.(type) {
	case *event.Message:
		return messageContact(p), p.Counted()
	case *event.Trial:
		return Contact{Kind: Trial, Base: p.Charge}, true
	case *event.Wait:
		return Contact{Kind: Wait, Base: p.Charge, Days: p.Hours / 24}, true
	}
	return Contact{}, false
}

func messageContact(m *event.Message) Contact {
	c := Contact{Kind: Answered, Person: m.To, Topics: int32(m.Answers), Base: m.Charge}
	// A surcharge is a multiple of the rate, so a charge with no rate is one whose rate is unknown.
	if m.Base > 0 && m.Base < m.Charge {
		c.Base, c.Excess = m.Base, m.Charge-m.Base
	}
	switch m.Outcome {
	case event.OutcomeUnanswered:
		c.Kind = Unanswered
	case event.OutcomeOffLimits:
		c.Kind = OffLimits
	}
	return c
}
