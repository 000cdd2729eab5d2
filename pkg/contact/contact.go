// Package contact is the protocol between an attempt's adapter and the stakeholder service.
package contact

import (
	"encoding/json"

	"github.com/fdegym/fdegym/pkg/event"
)

// Limits on what an agent may send.
const (
	MaxMessageChars = 16_000
	// MaxContacts bounds an attempt's events, since some contacts are free.
	MaxContacts = 5_000
)

// Op is what a request asks for.
type Op string

// The operations. Who and Now change nothing.
const (
	Who   Op = "who"
	Now   Op = "now"
	Ask   Op = "ask"
	Wait  Op = "wait"
	Inbox Op = "inbox"
	// ReserveTrial and PriceTrial stand on either side of a trial, under one key.
	ReserveTrial Op = "reserve_trial"
	PriceTrial   Op = "price_trial"
	// Close ends an attempt's contacts.
	Close Op = "close"
)

// Request is one contact. It may be sent any number of times, to any replica.
type Request struct {
	// Source is what the stakeholder service produces the attempt's events as.
	Source      event.Source `json:"source"`
	Task        event.Task   `json:"task"`
	RouterModel string       `json:"router_model,omitempty"`
	// Key makes the request idempotent.
	Key string `json:"key"`
	// Seen is that of the last reply. It shows a replica that it is behind, or a request stale.
	Seen int `json:"seen"`

	Op    Op           `json:"op"`
	To    string       `json:"to,omitempty"`
	Text  string       `json:"text,omitempty"`
	Hours float64      `json:"hours,omitempty"`
	Trial *TrialResult `json:"trial,omitempty"`
}

// TrialResult is what a case's pilot.run returned.
type TrialResult struct {
	Feedback  string          `json:"feedback"`
	Facts     []string        `json:"facts,omitempty"`
	Topics    []string        `json:"topics,omitempty"`
	ExtraCost float64         `json:"extra_cost,omitempty"`
	Stats     json.RawMessage `json:"stats,omitempty"`
}

// Reply answers a request. Only View may reach the agent.
type Reply struct {
	View View `json:"view"`
	// Seen counts the attempt's contacts so far.
	Seen int `json:"seen"`
	// Trial is the number of the trial that was reserved; 0 if none is left.
	Trial int `json:"trial,omitempty"`
	// Tally covers all of the service's events in the attempt. It answers Close.
	Tally event.Tally `json:"tally,omitzero"`
	// SpentUSD is what routing has cost in the attempt so far.
	SpentUSD float64 `json:"spent_usd,omitempty"`
	// Fault is why the attempt cannot go on, and Remedy what can be done about it.
	Fault  string `json:"fault,omitempty"`
	Remedy string `json:"remedy,omitempty"`
}

// View is what the agent is told, in the case format's words. It holds no price, topic or fact.
type View struct {
	// Error is what was wrong with the agent's request.
	Error        string        `json:"error,omitempty"`
	Stakeholders []Stakeholder `json:"stakeholders,omitzero"`
	From         string        `json:"from,omitempty"`
	Answer       string        `json:"answer,omitempty"`
	// QuestionsLeft and TotalQuestionsLeft are null when they are hidden or unlimited.
	QuestionsLeft      *int `json:"questions_left"`
	TotalQuestionsLeft *int `json:"total_questions_left"`
	// At is the customer's time, if the case has a clock.
	At       string    `json:"at,omitempty"`
	InboxNew int       `json:"inbox_new"`
	Messages []Message `json:"messages,omitzero"`
	// Day is the number of a trial.
	Day      int    `json:"day,omitempty"`
	Feedback string `json:"feedback,omitempty"`
}

// Stakeholder is a line of the directory.
type Stakeholder struct {
	ID            string `json:"id"`
	Name          string `json:"name"`
	Role          string `json:"role"`
	About         string `json:"about"`
	QuestionsLeft *int   `json:"questions_left"`
	Gone          bool   `json:"gone"`
	// GoneLabel says how they are gone.
	GoneLabel string `json:"gone_label,omitempty"`
}

// Message is one that came unasked.
type Message struct {
	ID   string `json:"id"`
	From string `json:"from"`
	Text string `json:"text"`
	New  bool   `json:"new"`
}
