package official

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// contacts turns the log of contacts into payloads, one for each line. The cast may be nil.
func contacts(asks []ask, cast *scenario.Cast) []event.Payload {
	var payloads []event.Payload
	asked, trials := 0, 0
	for i, a := range asks {
		common := event.Contact{Key: fmt.Sprint(i + 1), Facts: a.Facts}
		if clock, err := time.Parse("2006-01-02T15:04", a.Clock); err == nil {
			common.Clock = clock.Format("2006-01-02T15:04:05")
		}
		switch a.To {
		case "wait":
			payloads = append(payloads, event.Wait{Contact: common, Hours: hoursOf(a, cast), Charge: a.Cost})
		case "inbox":
			payloads = append(payloads, event.InboxRead{Contact: common, Items: []event.InboxItem{}})
		case "pilot":
			trials++
			trial := event.Trial{Contact: common, Number: trials, Topics: a.Topics, Stats: a.Stats, Base: a.Cost, Charge: a.Cost}
			if cast != nil && len(cast.Trials.Cost) > 0 {
				trial.Base = cast.Trials.Cost[min(trials, len(cast.Trials.Cost))-1]
			}
			payloads = append(payloads, trial)
		default:
			payloads = append(payloads, message(common, a, a.Asked == asked, cast))
			asked = a.Asked
		}
	}
	return payloads
}

var held = regexp.MustCompile(`:(gated|needs_prior|stalled|too_soon)$`)

// message tells the outcome from the topics. With no rate from the cast, Base stays 0: unknown.
func message(common event.Contact, a ask, uncounted bool, cast *scenario.Cast) event.Message {
	m := event.Message{Contact: common, To: a.To, Name: a.To, Text: a.Question, Topics: a.Topics, Charge: a.Cost}
	for _, topic := range a.Topics {
		if topic != event.OutcomeGone && topic != event.OutcomeOffLimits && !held.MatchString(topic) {
			m.Answers++
		}
	}
	switch {
	case slices.Contains(a.Topics, event.OutcomeGone):
		m.Outcome = event.OutcomeGone
	case slices.Contains(a.Topics, event.OutcomeOffLimits):
		m.Outcome = event.OutcomeOffLimits
	case m.Answers > 0:
		m.Outcome = event.OutcomeAnswered
	case uncounted && a.Cost == 0 && len(a.Topics) == 0:
		m.Outcome = event.OutcomeRefused
	default:
		m.Outcome = event.OutcomeUnanswered
	}
	if cast != nil {
		if person := cast.Person(a.To); person != nil {
			m.Name, m.Base, m.OverLimit = person.Name, person.Cost, a.Cost > person.Cost
		}
	}
	return m
}

var duration = regexp.MustCompile(`(?i)(\d+(?:\.\d+)?)\s*(d?)`)

// hoursOf reads a wait's length from its text, or works it out from its price. It is 0 if unknown.
func hoursOf(a ask, cast *scenario.Cast) float64 {
	if match := duration.FindStringSubmatch(a.Question); match != nil {
		hours, _ := strconv.ParseFloat(match[1], 64) // it matched
		if strings.EqualFold(match[2], "d") {
			hours *= 24
		}
		return min(hours, longestWaitHours)
	}
	if cast != nil && cast.Clock != nil && cast.Clock.WaitCostPerDay > 0 {
		return 24 * a.Cost / cast.Clock.WaitCostPerDay
	}
	return 0
}

const longestWaitHours = 336
