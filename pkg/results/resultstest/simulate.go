package resultstest

import (
	"fmt"
	"math/rand/v2"

	"github.com/fdegym/fdegym/pkg/event"
)

// Habits describe a made-up model agent. The counts are means.
type Habits struct {
	// Skill runs from 0 to 1.
	Skill           float64
	Messages, Turns int
}

// Simulate plays out a whole run at random, with every kind of contact and texts of a lifelike size.
func (r *Run) Simulate(random *rand.Rand, habits Habits) *Run {
	around := func(mean int) int { return mean/2 + random.IntN(mean+1-mean%2) }
	r.begin()
	for range around(habits.Turns) {
		request := event.ToolRequest{ID: "call", Name: "run_command", Arguments: `{"command":"` + prose(random, 8) + `"}`}
		r.Add(event.ModelCall{
			Purpose: event.PurposeAgent, Model: r.spec.Agent.Model, Text: prose(random, 25), ToolCalls: []event.ToolRequest{request},
			Usage: event.Usage{
				PromptTokens: 4000 + random.Int64N(20000), CompletionTokens: 600, ReasoningTokens: int64(500 * habits.Skill * random.Float64()),
				USD: new(0.04 * habits.Skill * habits.Skill * random.Float64()),
			},
		}, event.ToolCall{ToolRequest: request, Output: prose(random, 80)})
	}
	learned := map[string]bool{}
	for n := range around(habits.Messages) {
		person := []string{"sponsor", "operator", "finance", "counsel"}[random.IntN(4)]
		m := event.Message{
			To: person, Name: person, Text: prose(random, 20) + "?", Reply: prose(random, 50), Outcome: event.OutcomeUnanswered,
			Routing: &event.Routing{Router: "regex"}, Base: 0.01, Charge: 0.01,
		}
		m.Key = fmt.Sprint(r.ID, "-", n)
		if n >= 8 {
			m.OverLimit, m.Charge = true, 0.03
		}
		if facts := r.spec.Task.KeyFacts; len(facts) > 0 && random.Float64() < 0.8*habits.Skill {
			fact := facts[random.IntN(len(facts))]
			m.Outcome, m.Answers, m.Topics, m.Facts, learned[fact] = event.OutcomeAnswered, 1, []string{"process"}, []string{fact}, true
			m.Routing.Matches = []event.Match{{Topic: "process", GateMet: true}}
		} else if person == "counsel" && random.IntN(8) == 0 {
			m.Outcome = event.OutcomeOffLimits
		}
		r.Add(m)
	}
	if random.IntN(2) == 0 {
		r.Add(event.TrialReserved{Number: 1}, event.Trial{Number: 1, Feedback: prose(random, 50), Base: 0.03, Charge: 0.03})
	}
	if random.IntN(4) == 0 {
		r.Add(event.Wait{Hours: 24, Charge: 0.02})
	}
	informed := float64(len(learned)+1) / float64(len(r.spec.Task.KeyFacts)+1)
	uplift := informed*(0.3+0.8*habits.Skill) + 0.2*random.NormFloat64()
	if random.Float64() < 0.15*(1-habits.Skill) {
		return r.Score(uplift, "records were overwritten")
	}
	return r.Score(uplift)
}

var vocabulary = []string{
	"the", "carrier", "invoice", "arrives", "before", "dock", "which", "rule", "applies", "when", "we", "dispute",
	"a", "charge", "report", "shows", "late", "trucks", "and", "who", "approves", "refunds", "each", "week",
}

func prose(random *rand.Rand, words int) string {
	text := []byte(vocabulary[random.IntN(len(vocabulary))])
	for range words - 1 {
		text = append(append(text, ' '), vocabulary[random.IntN(len(vocabulary))]...)
	}
	return string(text)
}
