package stakeholder

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/routing"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

// talk plays requests against one state.
type talk struct {
	*testing.T
	*state
	keys int
	wall time.Time
	last event.Payload
}

// newTalk takes the fields of npcs.json, and of its first person, who is called p.
func newTalk(t *testing.T, root, person string) *talk {
	blobs := scenariotest.Blobs{}
	ref := scenariotest.Task(t, "live", scenariotest.Edits{"live/npcs.json": fmt.Sprintf(
		`{%s "npcs": [{"id": "p", "name": "P", "fallback": "Pardon?", %s}, {"id": "q", "name": "Q"}]}`, root, person)}, blobs.Put)
	task, err := scenario.NewFetcher().Task(t.Context(), blobs, ref)
	if err != nil {
		t.Fatal(err)
	}
	return &talk{T: t, state: newState(task.Cast), wall: time.Unix(0, 0)}
}

const clock = `"clock": {"start": "2026-03-02T09:00", "wait_cost_per_day": 0.01},`

func (t *talk) send(request contact.Request) contact.View {
	if request.Op != contact.PriceTrial {
		t.keys++
	}
	request.Key, request.Seen, t.last = fmt.Sprint(t.keys), t.seen(), nil
	if reply, ok := t.immediate(request); ok {
		return reply.View
	}
	var routed *event.Routing
	if question, needed := t.question(request); needed {
		routed = new(routing.WithoutModel(question))
	}
	e, err := event.New(event.Source{}, t.tally.Count+1, t.wall, t.decide(request, routed, t.wall))
	if err == nil {
		t.last, err = e.Decode()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.apply(e, t.last)
	return t.replies[requestID{request.Op, request.Key}].View
}

// ask compares a message's reply, topics, facts and charge.
func (t *talk) ask(text, want string) {
	t.Helper()
	view := t.send(contact.Request{Op: contact.Ask, To: "p", Text: text})
	m := t.last.(*event.Message)
	t.equal(fmt.Sprint(strings.ReplaceAll(view.Answer, "\n\n", "|"), " ", m.Topics, m.Facts, m.Charge), want)
}

func (t *talk) askAnother() { t.send(contact.Request{Op: contact.Ask, To: "q", Text: "hello"}) }

func (t *talk) wait(hours float64) contact.View {
	return t.send(contact.Request{Op: contact.Wait, Hours: hours})
}

func (t *talk) equal(got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

func topics(list ...string) string {
	for i, extra := range list {
		id, fields, _ := strings.Cut(extra, " ")
		list[i] = fmt.Sprintf(`{%s "id": %q, "triggers": ["\\b%s\\b"], "answer": %q, "facts": ["F%[3]s"]}`, fields, id, id, strings.ToUpper(id))
	}
	return `"topics": [` + strings.Join(list, ",") + "]"
}

func TestPricesRisePastTheSoftLimitUntilPatienceEnds(t *testing.T) {
	talk := newTalk(t, clock, `"cost": 0.1, "soft_limit": 2, "patience": 3, "out_of_patience": "Enough.", `+topics("a"))
	talk.ask("about A?", "A [a] [Fa] 0.1")
	talk.ask("weather?", "Pardon? [] [] 0.1")
	talk.ask("a, again", "A [a] [Fa] 0.3")
	talk.ask("a", "Enough. [] [] 0")
	talk.equal(talk.view().At, "Mon 02 Mar 17:00") // the refusal took its two hours too
}

func TestAllPeopleShareTheTotalOfQuestions(t *testing.T) {
	talk := newTalk(t, `"total_questions": 1,`, `"patience": 5, "out_of_patience": "No."`)
	who := talk.send(contact.Request{Op: contact.Who})
	talk.equal([]int{*who.TotalQuestionsLeft, *who.Stakeholders[0].QuestionsLeft}, "[1 5]")
	talk.askAnother()
	talk.ask("hello", "No. [] [] 0")

	hidden := newTalk(t, `"total_questions": 1, "show_budget": false,`, `"patience": 5`).send(contact.Request{Op: contact.Who})
	talk.equal([]*int{hidden.TotalQuestionsLeft, hidden.Stakeholders[0].QuestionsLeft}, "[<nil> <nil>]")
}

func TestAtMostFourTopicsAreTakenUpUnlessOneIsExclusive(t *testing.T) {
	talk := newTalk(t, "", `"overflow": "Too much.", `+topics("a", "b", "c", "d", "e", `x "exclusive": true, "requires": ["please"],`))
	talk.ask("e d c b a", "A|B|C|D|Too much. [a b c d] [Fa Fb Fc Fd] 0")
	talk.ask("a x", "A|Pardon? [a x:gated] [Fa] 0")
	talk.ask("a b c d e x please", "X [x] [Fx] 0")
}

func TestGatesAndPriorFacts(t *testing.T) {
	talk := newTalk(t, "", topics("a", `b "requires_facts": ["Fa"], "requires_miss": "First a.", "requires": ["\\d+ rows"], "requires_hint": "How many?",`))
	talk.ask("a and b, 12 rows", "A|First a. [a b:needs_prior] [Fa] 0")
	talk.ask("b", "How many? [b:gated] [] 0")
	talk.ask("b, 12 ROWS", "B [b] [Fb] 0")
}

func TestAReplySaysNothingTwice(t *testing.T) {
	talk := newTalk(t, "", topics(`a "requires": ["please"],`, `b "requires": ["please"],`))
	talk.ask("a and b", "Pardon? [a:gated b:gated] [] 0")
}

func TestStalls(t *testing.T) {
	talk := newTalk(t, clock, topics(
		`a "stall": ["Later.", "Soon."], "available_after_hours": 10,`,
		`b "stall": ["Friday."], "stall_again": "Not yet.", "available_at": "2026-03-06T09:00",`,
		`c "stall": ["Friday."], "available_at": "2026-03-06T09:00",`,
		`d "stall": ["Hold on."], "stall_seconds": 30,`))
	talk.ask("a b", "Later.|Friday. [a:stalled b:stalled] [] 0")
	talk.ask("a b", "Soon.|Not yet. [a:stalled b:too_soon] [] 0")
	talk.wait(6)
	talk.ask("a", "Soon. [a:too_soon] [] 0")
	talk.ask("a d", "A|Hold on. [a d:stalled] [Fa] 0")
	talk.wait(96)
	talk.ask("b c d", "B|C|Hold on. [b c d:too_soon] [Fb Fc] 0")
	talk.wall = talk.wall.Add(30 * time.Second)
	talk.ask("d", "D [d] [Fd] 0")
}

func TestWithoutAClockTimeConditionsAreFalse(t *testing.T) {
	talk := newTalk(t, `"inbox": [{"id": "i", "after_hours": 0}],`, `"gone_after_hours": 0, `+topics(`a "stall": ["Later."], "available_at": "2030-01-01T00:00",`))
	talk.ask("a", "Later. [a:stalled] [] 0")
	talk.ask("a", "A [a] [Fa] 0")
	talk.equal(talk.view().InboxNew, "0")
	talk.equal(talk.wait(1).Error, "this engagement has no calendar")
}

func TestSomeoneOffLimitsIsChargedWithoutSurcharge(t *testing.T) {
	talk := newTalk(t, "", `"off_limits": true, "off_limits_reply": "Go away.", "cost": 0.05, "soft_limit": 0`)
	talk.ask("a", "Go away. [off_limits] [F_off_limits:p] 0.05")
	newTalk(t, "", `"off_limits": true, `+topics("a")).ask("a", "A [off_limits a] [F_off_limits:p Fa] 0")
}

func TestSomeoneGoneCostsNothingAndTakesNoTime(t *testing.T) {
	for _, when := range []string{`"gone_after_asks": 1`, `"gone_after_hours": 2`, `"gone_at": "2026-03-02T11:00"`} {
		talk := newTalk(t, clock, when+`, "cost": 1, "gone_reply": "Left."`)
		talk.equal(talk.send(contact.Request{Op: contact.Who}).Stakeholders[0].Gone, "false")
		talk.askAnother()
		talk.ask("a", "Left. [gone] [F_gone:p] 0")
		talk.equal([]any{talk.view().At, talk.asked, talk.facts}, "[Mon 02 Mar 11:00 1 map[]]")
	}
}

func TestInboxItemsArriveWhenAllTheirConditionsHold(t *testing.T) {
	talk := newTalk(t, clock+`"inbox": [
		{"id": "i", "text": "One", "facts": ["Fi"], "after_hours": 5, "after_asks": 1, "after_fact": "Fa"},
		{"id": "j", "text": "Two", "after_fact": "Fi"}],`, topics("a"))
	talk.ask("a", "A [a] [Fa] 0")
	talk.equal([]int{talk.view().InboxNew, talk.wait(3).InboxNew}, "[0 1]")
	read := func() string {
		view := talk.send(contact.Request{Op: contact.Inbox})
		return fmt.Sprint(view.Messages, view.InboxNew, talk.last != nil)
	}
	talk.equal(read(), "[{i  One true}] 1 true")
	talk.equal(read(), "[{i  One false} {j  Two true}] 0 true")
	talk.equal(read(), "[{i  One false} {j  Two false}] 0 false")
}

func TestWaitsAreClampedAndPriced(t *testing.T) {
	talk := newTalk(t, `"clock": {"start": "2026-01-02T15:04", "wait_cost_per_day": 0.01, "lang": "zh"},`, `"cost": 0`)
	for _, c := range []struct {
		hours float64
		want  string
	}{{-5, "1月2日 周五 15:04 0 0"}, {5, "1月2日 周五 20:04 5 0.0021"}, {1e9, "1月16日 周五 20:04 336 0.14"}} {
		at := talk.wait(c.hours).At
		talk.equal(fmt.Sprint(at, " ", talk.last.(*event.Wait).Hours, talk.last.(*event.Wait).Charge), c.want)
	}
}

func TestTrialsAreReservedThenPriced(t *testing.T) {
	talk := newTalk(t, clock+`"pilot": {"cost": [0.01, 0.02], "exhausted": "None left."},`, `"cost": 0`)
	price := contact.Request{Op: contact.PriceTrial, Trial: &contact.TrialResult{ExtraCost: 0.1, Facts: []string{"Ft"}}}
	talk.equal(talk.send(price).Error, "no trial is reserved under this key")
	for _, want := range []string{"1 0.11", "2 0.12", "3 0.12"} {
		talk.send(contact.Request{Op: contact.ReserveTrial})
		day := talk.send(price).Day
		talk.equal(fmt.Sprint(day, talk.last.(*event.Trial).Charge), want)
	}
	refused := talk.send(contact.Request{Op: contact.ReserveTrial})
	talk.equal([]any{refused.Feedback, refused.At, talk.last, talk.facts}, "[None left. Mon 02 Mar 09:00 <nil> map[Ft:true]]")
}

func TestMistakesAreNeitherLoggedNorCharged(t *testing.T) {
	talk := newTalk(t, "", `"cost": 1`)
	for want, request := range map[string]contact.Request{
		`unknown person "pp"; did you mean "p"?`: {Op: contact.Ask, To: "pp", Text: "hello"},
		"is empty":                               {Op: contact.Ask, To: "p", Text: " "},
		"limit of 16000 characters":              {Op: contact.Ask, To: "p", Text: strings.Repeat("字", 16_001)},
	} {
		if got := talk.send(request).Error; !strings.Contains(got, want) || talk.last != nil {
			t.Errorf("got %q and the event %v, want %q", got, talk.last, want)
		}
	}
	talk.send(contact.Request{Op: contact.Close})
	talk.equal(talk.send(contact.Request{Op: contact.Ask, To: "p", Text: "late"}).Error, "the engagement is over")
}
