package stakeholder

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/fdegym/fdegym/pkg/contact"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/routing"
	"github.com/fdegym/fdegym/pkg/userinput"
)

const maxWaitHours = 14 * 24

// immediate returns the reply to a request that changes nothing: a repeat, a look, or a mistake.
func (s *state) immediate(request contact.Request) (reply contact.Reply, ok bool) {
	if reply, repeated := s.replies[requestID{request.Op, request.Key}]; repeated {
		return reply, true
	}
	reply = contact.Reply{Seen: s.seen(), SpentUSD: s.spentUSD}
	switch mistake := s.mistakeIn(request); {
	case mistake != "":
		reply.View.Error = mistake
	case request.Op == contact.Who:
		reply.View = s.directoryView()
	case request.Op == contact.Now:
		reply.View = s.view()
	case request.Op == contact.Inbox && len(s.unread()) == 0:
		reply.View = s.inboxView()
	case request.Op == contact.ReserveTrial && s.trials >= *s.cast.Trials.MaxRuns:
		reply.View = s.view()
		reply.View.Feedback = cmp.Or(s.cast.Trials.Exhausted, "No more trial runs can be arranged.")
	default:
		return reply, false
	}
	return reply, true
}

func (s *state) mistakeIn(request contact.Request) string {
	switch {
	case request.Seen != s.seen():
		return "the request was overtaken by a later one"
	case s.closed:
		return "the engagement is over"
	case s.seen() >= contact.MaxContacts && request.Op != contact.Close && request.Op != contact.PriceTrial:
		return fmt.Sprintf("the limit of %d contacts is reached", contact.MaxContacts)
	}
	switch request.Op {
	case contact.Ask:
		return s.mistakeInMessage(request)
	case contact.Now, contact.Wait:
		if s.cast.Clock == nil {
			return "this engagement has no calendar"
		}
	case contact.PriceTrial:
		if request.Trial == nil || s.reservedBy != request.Key {
			return "no trial is reserved under this key"
		}
	case contact.Who, contact.Inbox, contact.ReserveTrial, contact.Close:
	default:
		return fmt.Sprintf("unknown operation %q", request.Op)
	}
	return ""
}

func (s *state) mistakeInMessage(request contact.Request) string {
	switch {
	case s.cast.Person(request.To) == nil:
		return userinput.Unknown("person", request.To, s.cast.IDs()).Error()
	case strings.TrimSpace(request.Text) == "":
		return "the message is empty"
	case utf8.RuneCountInString(request.Text) > contact.MaxMessageChars:
		return fmt.Sprintf("the message is longer than the limit of %d characters; it was not sent", contact.MaxMessageChars)
	}
	return ""
}

// question returns what a router must decide before a request can be, if anything.
func (s *state) question(request contact.Request) (q routing.Question, needed bool) {
	person := s.cast.Person(request.To)
	if request.Op != contact.Ask || s.gone(person) || s.outOfPatience(person) {
		return q, false
	}
	return routing.Question{Cast: s.cast, Person: person, Text: request.Text, Earlier: s.earlier[person.ID]}, true
}

// decide returns the event for a request that has no immediate reply.
func (s *state) decide(request contact.Request, routed *event.Routing, at time.Time) event.Payload {
	common := event.Contact{Key: request.Key}
	if s.cast.Clock != nil {
		common.Clock = s.now.Format("2006-01-02T15:04:05")
	}
	switch request.Op {
	case contact.Ask:
		return s.message(common, request, routed, at)
	case contact.Wait:
		waited := min(max(request.Hours, 0), maxWaitHours)
		return event.Wait{Contact: common, Hours: waited, Charge: rounded(s.cast.Clock.WaitCostPerDay*waited/24, 4)}
	case contact.Inbox:
		read := event.InboxRead{Contact: common}
		for _, item := range s.unread() {
			read.Facts = append(read.Facts, item.Facts...)
			read.Items = append(read.Items, event.InboxItem{ID: item.ID, From: item.From, Text: item.Text})
		}
		return read
	case contact.ReserveTrial:
		return event.TrialReserved{Contact: common, Number: s.trials + 1}
	case contact.PriceTrial:
		prices, result := s.cast.Trials.Cost, request.Trial
		base := prices[min(s.trials, len(prices))-1]
		common.Facts = result.Facts
		return event.Trial{
			Contact: common, Number: s.trials, Feedback: result.Feedback, Topics: result.Topics, Stats: result.Stats,
			Base: base, Charge: rounded(base+result.ExtraCost, chargeDecimals),
		}
	}
	return event.ContactsClosed{Contact: common}
}

// chargeDecimals keeps the noise of binary fractions out of the log.
const chargeDecimals = 9

func rounded(value float64, decimals int) float64 {
	result, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
	return result
}
