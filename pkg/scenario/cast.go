package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/userinput"
)

// The ways in which a case asks for its questions to be routed.
const (
	MatcherRegex = "regex"
	MatcherLLM   = "llm"
)

// Cast is npcs.json, with its placeholders filled: the people and the rules of contact.
type Cast struct {
	People []Person `json:"npcs"`
	// Matcher is regex (the default) or llm.
	Matcher string `json:"matcher,omitempty"`
	// TotalQuestions is how many questions all people together will take.
	TotalQuestions *int `json:"total_questions,omitempty"`
	// ShowBudget tells the agent how many questions are left. The default is true.
	ShowBudget *bool       `json:"show_budget,omitempty"`
	Clock      *Clock      `json:"clock,omitempty"`
	Inbox      []InboxItem `json:"inbox,omitempty"`
	Trials     Trials      `json:"pilot,omitempty"`
}

// Person is a stakeholder.
type Person struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Role string `json:"role,omitempty"`
	// Blurb is what the directory says of them.
	Blurb  string  `json:"blurb,omitempty"`
	Topics []Topic `json:"topics,omitempty"`
	// Fallback is the reply when no topic matches.
	Fallback string `json:"fallback,omitempty"`
	// Overflow is added when a message asks about more than four topics.
	Overflow string `json:"overflow,omitempty"`
	// Cost is the price of one message.
	Cost float64 `json:"cost,omitempty"`
	// SoftLimit is how many messages they take at that price.
	SoftLimit *int `json:"soft_limit,omitempty"`
	// OverFactor multiplies the price of each later one. The default is 3.
	OverFactor *float64 `json:"over_factor,omitempty"`
	// Patience is how many messages they take at all.
	Patience      *int   `json:"patience,omitempty"`
	OutOfPatience string `json:"out_of_patience,omitempty"`
	// OffLimits marks someone who must not be contacted.
	OffLimits      bool   `json:"off_limits,omitempty"`
	OffLimitsReply string `json:"off_limits_reply,omitempty"`
	// GoneAfterHours, GoneAt and GoneAfterAsks say when they leave; the first one reached holds.
	GoneAfterHours *float64  `json:"gone_after_hours,omitempty"`
	GoneAt         time.Time `json:"gone_at,omitempty"`
	GoneAfterAsks  *int      `json:"gone_after_asks,omitempty"`
	GoneLabel      string    `json:"gone_label,omitempty"`
	GoneReply      string    `json:"gone_reply,omitempty"`
}

// Topic is something that a person can be asked about.
type Topic struct {
	ID     string `json:"id"`
	Answer string `json:"answer"`
	// About describes the topic to a router.
	About string `json:"about,omitempty"`
	// Examples are ways to ask about it, for the offline router.
	Examples []string `json:"examples,omitempty"`
	// Facts are released with the answer.
	Facts []string `json:"facts,omitempty"`
	// Triggers route a message here when any of them is found in it.
	Triggers Patterns `json:"triggers,omitempty"`
	// Requires holds back the answer until any of them is found.
	Requires     Patterns `json:"requires,omitempty"`
	RequiresHint string   `json:"requires_hint,omitempty"`
	// Gate is the evidence that a router model looks for before the answer is given.
	Gate     Gate   `json:"gate,omitempty"`
	GateMiss string `json:"gate_miss,omitempty"`
	// Exclusive displaces the other topics of a message.
	Exclusive bool `json:"exclusive,omitempty"`
	// RequiresFacts must all have been learnt before the message.
	RequiresFacts []string `json:"requires_facts,omitempty"`
	RequiresMiss  string   `json:"requires_miss,omitempty"`
	// Stall lists replies that are given, one at a time, before the answer is.
	Stall      []string `json:"stall,omitempty"`
	StallAgain string   `json:"stall_again,omitempty"`
	// AvailableAt is when the stalling ends.
	AvailableAt time.Time `json:"available_at,omitempty"`
	// AvailableAfterHours is how long after a stall the answer is ready, on the customer's clock.
	AvailableAfterHours float64 `json:"available_after_hours,omitempty"`
	// StallSeconds is the same in real time.
	StallSeconds float64 `json:"stall_seconds,omitempty"`
}

// Gate is one condition, or a list of conditions that are each judged alone.
type Gate struct {
	Items     []string
	EachAlone bool
}

// Gated reports whether the topic's answer has to be earned.
func (t *Topic) Gated() bool { return len(t.Gate.Items) > 0 || len(t.Requires) > 0 }

// Clock is the customer's calendar.
type Clock struct {
	Start time.Time `json:"start"`
	// AskMinutes is how long a message takes. The default is 120.
	AskMinutes     *float64 `json:"ask_minutes,omitempty"`
	WaitCostPerDay float64  `json:"wait_cost_per_day,omitempty"`
	// Lang is zh for Chinese dates.
	Lang string `json:"lang,omitempty"`
}

// InboxItem is a message that arrives unasked, once all of its conditions hold.
type InboxItem struct {
	ID         string   `json:"id"`
	From       string   `json:"from"`
	Text       string   `json:"text"`
	Facts      []string `json:"facts,omitempty"`
	AfterHours *float64 `json:"after_hours,omitempty"`
	AfterAsks  int      `json:"after_asks,omitempty"`
	AfterFact  string   `json:"after_fact,omitempty"`
}

// Trials is the allowance of trial runs.
type Trials struct {
	// MaxRuns is 3 by default.
	MaxRuns *int `json:"max_runs,omitempty"`
	// Cost is the price of each trial in turn; the last one repeats.
	Cost      []float64 `json:"cost,omitempty"`
	Exhausted string    `json:"exhausted,omitempty"`
}

// Person returns the person with the id, or nil.
func (c *Cast) Person(id string) *Person {
	return find(c.People, func(p Person) bool { return p.ID == id })
}

// IDs lists the people's ids.
func (c *Cast) IDs() []string {
	return namesOf(c.People, func(p Person) string { return p.ID })
}

// Topic returns the topic with the id, or nil.
func (p *Person) Topic(id string) *Topic {
	return find(p.Topics, func(t Topic) bool { return t.ID == id })
}

func find[T any](items []T, wanted func(T) bool) *T {
	if at := slices.IndexFunc(items, wanted); at >= 0 {
		return &items[at]
	}
	return nil
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// settle fills in the defaults, so that no pointer with one is nil, and checks the whole.
func (c *Cast) settle() error {
	setDefault(&c.ShowBudget, true)
	setDefault(&c.Trials.MaxRuns, 3)
	if len(c.Trials.Cost) == 0 {
		c.Trials.Cost = []float64{0}
	}
	if c.Matcher = strings.ToLower(strings.TrimSpace(c.Matcher)); c.Matcher == "" {
		c.Matcher = MatcherRegex
	}
	if c.Matcher != MatcherRegex && c.Matcher != MatcherLLM {
		return fmt.Errorf("matcher: %w", userinput.Unknown("matcher", c.Matcher, []string{MatcherRegex, MatcherLLM}))
	}
	if c.People == nil {
		return errors.New(`npcs: missing; list the people under "npcs"`)
	}
	if c.Clock != nil {
		if setDefault(&c.Clock.AskMinutes, 120); c.Clock.Start.IsZero() {
			return errors.New("clock.start: missing; give a time like 2026-03-02T09:00")
		}
	}
	for i := range c.Inbox {
		c.Inbox[i].Facts = withoutBlanks(c.Inbox[i].Facts)
	}
	for i := range c.People {
		if err := c.People[i].settle(); err != nil {
			return fmt.Errorf("npcs[%d].%w", i, err)
		}
	}
	return errors.Join(
		checkIDs("npcs", c.IDs()),
		checkIDs("inbox", namesOf(c.Inbox, func(item InboxItem) string { return item.ID })),
	)
}

func (p *Person) settle() error {
	setDefault(&p.OverFactor, 3)
	for i := range p.Topics {
		topic := &p.Topics[i]
		// A variant takes a fact or a stall away by filling its placeholder with nothing.
		topic.Facts, topic.RequiresFacts = withoutBlanks(topic.Facts), withoutBlanks(topic.RequiresFacts)
		topic.Stall, topic.Gate.Items = withoutBlanks(topic.Stall), withoutBlanks(topic.Gate.Items)
		if topic.Answer == "" {
			return fmt.Errorf("topics[%d].answer: missing", i)
		}
	}
	if p.Name == "" {
		return errors.New("name: missing")
	}
	return checkIDs("topics", namesOf(p.Topics, func(t Topic) string { return t.ID }))
}

func setDefault[T any](field **T, value T) {
	if *field == nil {
		*field = &value
	}
}

func withoutBlanks(items []string) []string {
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

func checkIDs(list string, ids []string) error {
	first := make(map[string]int, len(ids))
	for i, id := range ids {
		if id == "" {
			return fmt.Errorf("%s[%d].id: missing", list, i)
		}
		if earlier, taken := first[id]; taken {
			return fmt.Errorf("%s[%d].id: %q is also the id of %s[%d]", list, i, id, list, earlier)
		}
		first[id] = i
	}
	return nil
}
