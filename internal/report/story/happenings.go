package story

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// The margin signs of what the agent sent and what it got back.
const (
	sent     = "> "
	received = "| "
)

func (t *teller) happening(e event.Event, payload event.Payload) {
	switch p := payload.(type) {
	case *event.Briefed:
		t.step(e, "gets the brief", "")
		t.quote(received, p.Brief, proseLines)
	case *event.ModelCall:
		t.modelCall(e, p)
	case *event.ToolCall:
		t.toolCall(e, p)
	case *event.Message:
		t.message(e, p)
	case *event.Wait:
		t.step(e, fmt.Sprintf("waits %g hours%s", p.Hours, t.price(p)), "")
		t.learn(p.Facts)
	case *event.InboxRead:
		for _, item := range p.Items {
			t.step(e, "reads a message from "+item.From, "")
			t.quote(received, item.Text, proseLines)
		}
		t.learn(p.Facts)
	case *event.Trial:
		t.step(e, fmt.Sprintf("runs trial %d%s", p.Number, t.price(p)), "")
		t.quote(received, p.Feedback, proseLines)
		t.learn(p.Facts)
	case *event.Notice:
		t.step(e, "notice: "+p.About, p.Text)
	case *event.Incident:
		// Those of production are told with their grade.
		if e.Service() == event.Adapter {
			t.step(e, "INCIDENT"+bracket(p.Service), p.Text)
		}
	case *event.Delivered:
		t.delivered(e, p)
	case *event.AttemptVoided:
		t.step(e, "void, through no fault of the agent's"+bracket(dollars(p.SpentUSD)), p.Reason)
	case *event.GradingFailed:
		t.step(e, "a grading fails", p.Error)
	case *event.Graded:
		t.grade(e, p)
	}
}

func dollars(usd float64) string {
	if usd == 0 {
		return ""
	}
	return "$" + fourPlaces(usd)
}

func (t *teller) modelCall(e event.Event, call *event.ModelCall) {
	if call.Purpose != event.PurposeAgent && !t.Full {
		return
	}
	details := []string{fmt.Sprintf("%d tokens in, %d out", call.PromptTokens, call.CompletionTokens)}
	if call.USD != nil {
		details = append(details, dollars(*call.USD))
	}
	if call.Truncated {
		details = append(details, "cut at the token cap")
	}
	switch {
	case call.Error != "":
		t.step(e, "a call to "+call.Model+" fails", call.Error)
	case call.Purpose != event.PurposeAgent:
		t.step(e, "the "+call.Purpose+" calls "+call.Model+bracket(details...), call.Text)
	case call.Text != "" || call.Reasoning != "" || call.Truncated || t.Full:
		t.step(e, "thinks"+bracket(details...), "")
		t.quote("~ ", call.Reasoning, outputLines)
		t.quote(sent, call.Text, proseLines)
	}
}

func (t *teller) toolCall(e event.Event, call *event.ToolCall) {
	failed := ""
	if call.Failed {
		failed = "failed"
	}
	t.step(e, "uses "+call.Name+bracket(failed), "")
	input := call.Arguments
	var arguments map[string]string
	if json.Unmarshal([]byte(call.Arguments), &arguments) == nil && len(arguments) == 1 {
		input = cmp.Or(arguments["command"], arguments["path"], input)
		if typed, atTerminal := arguments["typed"]; atTerminal {
			input = typed
		}
	}
	t.quote(sent, input, outputLines)
	t.quote(received, call.Output, outputLines)
}

var outcomes = map[string]string{
	event.OutcomeUnanswered: "no answer", event.OutcomeOffLimits: "off limits",
	event.OutcomeGone: "has left", event.OutcomeRefused: "out of patience",
}

func (t *teller) message(e event.Event, m *event.Message) {
	details := []string{outcomes[m.Outcome]}
	if results.MatchedNothing(m) {
		details[0] = "matched no topic"
	}
	if m.OverLimit {
		details = append(details, "past their limit")
	}
	if len(m.Topics) > 0 {
		details = append(details, "about "+strings.Join(m.Topics, " and "))
	}
	t.step(e, "asks "+cmp.Or(m.Name, m.To)+t.price(m)+bracket(details...), "")
	t.quote(sent, m.Text, proseLines)
	t.quote(received, m.Reply, proseLines)
	t.learn(m.Facts)
}

func (t *teller) price(payload event.Payload) string {
	contact, priced := score.ContactOf(payload)
	switch {
	case t.Run.Withheld():
		return ""
	case !priced:
		return ", free"
	}
	return ", costs " + fourPlaces(t.Weights.Price(t.Run.Task.Scenario, &contact).Float())
}

func (t *teller) learn(facts []string) {
	var learned []string
	for _, fact := range facts {
		if t.known[fact] {
			continue
		}
		t.known[fact] = true
		if slices.Contains(t.Run.Task.KeyFacts, fact) {
			fact += " (key)"
		}
		learned = append(learned, fact)
	}
	if len(learned) > 0 {
		t.line("%slearns %s", indent, strings.Join(learned, ", "))
	}
}

var endings = map[string]string{
	event.EndMaxTurns: "out of turns", event.EndMaxTime: "out of time", event.EndMaxUSD: "out of money",
}

func (t *teller) delivered(e event.Event, d *event.Delivered) {
	unchanged := ""
	if len(d.Changes) == 0 && d.Delivery.Overlay != "" {
		unchanged = "nothing changed"
	}
	t.step(e, "delivers"+bracket(endings[d.Ending], unchanged), "")
	t.quote(sent, d.Summary, proseLines)
	var changes strings.Builder
	for _, change := range d.Changes {
		fmt.Fprintf(&changes, "%s %s\n", change.How, strings.ReplaceAll(change.Path, "\n", `\n`))
	}
	t.quote("", changes.String(), proseLines)
}

func (t *teller) grade(e event.Event, g *event.Graded) {
	details := []string{"grader " + results.ShortHash(g.ScenarioHash)}
	if t.Run.Grade != nil && t.Run.Grade.Producer != e.Producer {
		details = append(details, "not the grade that counts")
	}
	t.step(e, fmt.Sprintf("in production, %s is %s%s", cmp.Or(g.KPIName, "the KPI"), number(g.KPI), bracket(details...)), g.Summary)
	for _, incident := range g.Incidents {
		t.step(e, "INCIDENT in production", incident)
	}
}
