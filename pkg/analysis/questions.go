package analysis

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// Asking describes an agent's contacts, over all of its scored runs.
type Asking struct {
	Subject
	// Messages counts those that used a person's time. The next four are about them.
	Messages         int      `json:"messages"`
	MessagesPerRun   *float64 `json:"messages_per_run"`
	UnmatchedRate    *float64 `json:"unmatched_rate"`
	TopicsPerMessage *float64 `json:"topics_per_message"`
	OffLimits        int      `json:"off_limits"`
	TrialsPerRun     *float64 `json:"trials_per_run"`
	WaitDaysPerRun   *float64 `json:"wait_days_per_run"`
}

// Askings has one for each agent and level.
func (s *Study) Askings() []Asking {
	return perGroup(s, func(g *group) Asking {
		row, days := Asking{Subject: g.Subject}, average{n: g.Scored}
		var unmatched, topics, trials int
		for _, t := range g.tasks {
			t.eachScored(func(run *results.Run, _ score.Score) {
				unmatched += run.Unmatched
				for _, c := range run.Record.Contacts {
					row.Messages, row.OffLimits = row.Messages+count(c.IsMessage()), row.OffLimits+count(c.Kind == score.OffLimits)
					topics, trials, days.sum = topics+int(c.Topics), trials+count(c.Kind == score.Trial), days.sum+score.Fix(c.Days)
				}
			})
		}
		row.MessagesPerRun, row.TrialsPerRun, row.WaitDaysPerRun = share(row.Messages, g.Scored), share(trials, g.Scored), days.value()
		row.UnmatchedRate, row.TopicsPerMessage = share(unmatched, row.Messages), share(topics, row.Messages)
		return row
	})
}

// contested returns the scored runs of contestants.
func (s *Study) contested() []*results.Run {
	return where(s.runs, func(r *results.Run) bool { return r.Status == results.Scored && !r.Agent.IsReference() })
}

// MissedFact counts the contestants' scored runs that needed a key fact, and those that went without.
type MissedFact struct {
	Scenario string  `json:"scenario"`
	Fact     string  `json:"fact"`
	Runs     int     `json:"runs"`
	Missed   int     `json:"missed"`
	Share    float64 `json:"share"`
}

// MissedFacts lists each scenario's key facts, the most often missed first.
func (s *Study) MissedFacts() []MissedFact {
	counts := map[[2]string]MissedFact{}
	for _, run := range s.contested() {
		for _, fact := range run.Task.KeyFacts {
			key := [2]string{run.Task.Scenario, fact}
			runs, missed := counts[key].Runs+1, counts[key].Missed+count(!slices.Contains(run.Facts, fact))
			counts[key] = MissedFact{run.Task.Scenario, fact, runs, missed, *share(missed, runs)}
		}
	}
	facts := slices.AppendSeq([]MissedFact{}, maps.Values(counts))
	slices.SortFunc(facts, func(a, b MissedFact) int {
		return cmp.Or(cmp.Compare(a.Scenario, b.Scenario), cmp.Compare(b.Share, a.Share), cmp.Compare(a.Fact, b.Fact))
	})
	return facts
}

// Question is one that contestants asked and that matched no topic.
type Question struct {
	Scenario string `json:"scenario"`
	Person   string `json:"person"`
	// Text has its spaces evened out, and is cut at 300 characters.
	Text  string `json:"text"`
	Times int    `json:"times"`
	// Run is the first in which it was asked.
	Run string `json:"run"`
}

// Unmatched lists each scenario's unmatched questions, the most often asked first. Runs keep no
// text, so it reads their messages from the log that they came from.
func (s *Study) Unmatched(ctx context.Context, log eventlog.Reader) ([]Question, error) {
	runs := map[string]*results.Run{}
	for _, run := range s.contested() {
		runs[run.ID] = run
	}
	questions, places := []Question{}, map[[3]string]int{}
	filter := eventlog.Filter{Experiments: s.Basis.Experiments, Kinds: []event.Kind{event.KindMessage}, Containing: event.OutcomeUnanswered}
	for e, err := range log.Events(ctx, filter) {
		if err != nil {
			return nil, err
		}
		run := runs[e.Run]
		if run == nil || e.Attempt != run.Counted {
			continue
		}
		payload, err := e.Decode()
		if err != nil {
			return nil, err
		}
		if m := payload.(*event.Message); results.MatchedNothing(m) {
			text := excerpt(m.Text, e.Spilled["text"] != "")
			key := [3]string{run.Task.Scenario, m.To, strings.ToLower(text)}
			if _, seen := places[key]; !seen {
				places[key] = len(questions)
				questions = append(questions, Question{Scenario: run.Task.Scenario, Person: m.To, Text: text, Run: run.ID})
			}
			questions[places[key]].Times++
		}
	}
	slices.SortStableFunc(questions, func(a, b Question) int {
		return cmp.Or(cmp.Compare(a.Scenario, b.Scenario), cmp.Compare(b.Times, a.Times))
	})
	return questions, nil
}

func excerpt(text string, spilled bool) string {
	const mostCharacters = 300
	if spilled {
		return "(too long to list)"
	}
	text = strings.Join(strings.Fields(text), " ")
	if characters := []rune(text); len(characters) > mostCharacters {
		return string(characters[:mostCharacters]) + "…"
	}
	return text
}
