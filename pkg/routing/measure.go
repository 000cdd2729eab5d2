package routing

import (
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario"
)

// MostTopics is how many topics of one message a person takes up.
const MostTopics = 4

// Figures say how well the routers without a model do on labelled questions.
type Figures struct {
	// Wanted counts the questions that should reach topics, and Reached those that reached all.
	Wanted, Reached int
	// Unwanted counts those that should reach none, and Leaked those that would release a fact.
	Unwanted, Leaked int
	// Missed holds the questions of both kinds that went wrong.
	Missed []scenario.Question
}

// Measure routes each question as the first message to its person.
func Measure(cast *scenario.Cast, questions []scenario.Question) Figures {
	var figures Figures
	for _, question := range questions {
		person := cast.Person(question.To)
		matches := WithoutModel(Question{Cast: cast, Person: person, Text: question.Text}).Matches
		if i := slices.IndexFunc(matches, func(m event.Match) bool { return m.GateMet && person.Topic(m.Topic).Exclusive }); i >= 0 {
			matches = matches[i : i+1]
		}
		matches = matches[:min(len(matches), MostTopics)]
		leaked := slices.ContainsFunc(matches, func(m event.Match) bool { return m.GateMet && len(person.Topic(m.Topic).Facts) > 0 })
		missed := slices.ContainsFunc(question.Topics, func(id string) bool {
			return !slices.ContainsFunc(matches, func(m event.Match) bool { return m.Topic == id })
		})
		switch {
		case len(question.Topics) == 0:
			if figures.Unwanted++; leaked {
				figures.Leaked, figures.Missed = figures.Leaked+1, append(figures.Missed, question)
			}
		case missed:
			figures.Wanted, figures.Missed = figures.Wanted+1, append(figures.Missed, question)
		default:
			figures.Wanted, figures.Reached = figures.Wanted+1, figures.Reached+1
		}
	}
	return figures
}
