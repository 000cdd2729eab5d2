package results

import (
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/score"
)

// delivered is the part of event.Delivered that a fold needs.
type delivered struct {
	Ending   string   `json:"ending"`
	Turns    *int     `json:"turns"`
	USD      *float64 `json:"usd"`
	SpentUSD float64  `json:"spent_usd"`
	Seconds  float64  `json:"seconds"`
}

// spending joins two accounts of each attempt: the sum of its model calls, which has the late ones
// too, and what its last event reported, which is all that an imported run has.
type spending struct {
	attempts map[int]attemptSpend
	grading  score.Fixed
}

type attemptSpend struct {
	// called is the sum of the agent's calls, and own is what the delivery said of them.
	called, own score.Fixed
	// all has the router and the gateway too.
	all                         score.Fixed
	delivered, priced, unpriced bool
}

func (s *spending) update(attempt int, change func(*attemptSpend)) {
	if s.attempts == nil {
		s.attempts = map[int]attemptSpend{}
	}
	spend := s.attempts[attempt]
	change(&spend)
	s.attempts[attempt] = spend
}

func (s *spending) delivered(attempt int, d delivered) {
	s.update(attempt, func(a *attemptSpend) {
		a.delivered, a.priced, a.all = true, d.USD != nil, max(a.all, score.Fix(d.SpentUSD))
		if a.priced {
			a.own = score.Fix(*d.USD)
		}
	})
}

// ended takes the spend reported at the end of a voided attempt or of a grading.
func (s *spending) ended(e event.Event, usd float64) {
	if e.Kind != event.KindAttemptVoided {
		s.grading += score.Fix(usd)
		return
	}
	s.update(e.Attempt, func(a *attemptSpend) { a.all = max(a.all, score.Fix(usd)) })
}

func (s *spending) total(totals []eventlog.Total) Spend {
	for _, total := range totals {
		if total.ModelCalls > 0 {
			s.update(total.Attempt, func(a *attemptSpend) {
				a.called += score.Fixed(total.NanoUSD)
				// A call that failed has no price either, but it used no tokens.
				a.unpriced = a.unpriced || total.Unpriced > 0 && total.NanoUSD == 0 && total.PromptTokens > 0
			})
		}
	}
	var own score.Fixed
	overhead, unknown := s.grading, false
	for _, a := range s.attempts {
		agent := max(a.called, a.own)
		own, overhead = own+agent, overhead+max(a.all-agent, 0)
		unknown = unknown || !a.priced && (a.delivered || a.unpriced)
	}
	return Spend{USD: own.Float(), Unknown: unknown, OverheadUSD: overhead.Float()}
}
