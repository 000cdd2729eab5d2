package analysis

import (
	"fmt"

	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
)

// Losses is score.Losses in points.
type Losses struct {
	Shortfall     float64 `json:"uplift_not_reached"`
	Incident      float64 `json:"incident"`
	KeyMessages   float64 `json:"key_messages"`
	OtherMessages float64 `json:"other_messages"`
	Surcharges    float64 `json:"surcharges"`
	Trials        float64 `json:"trials"`
	Waiting       float64 `json:"waiting"`
	Model         float64 `json:"model"`
	// Floor is what the floor gives back in a mean, as a negative loss. A single run has none.
	Floor float64 `json:"floor"`
}

// parts holds the fields of Losses, in their order.
type parts [9]score.Fixed

func partsOf(l score.Losses, floor score.Fixed) parts {
	return parts{l.Shortfall, l.Incident, l.KeyMessages, l.OtherMessages, l.Surcharges, l.Trials, l.Waiting, l.Model, floor}
}

func (p parts) losses() *Losses {
	return &Losses{
		p[0].Float(), p[1].Float(), p[2].Float(), p[3].Float(), p[4].Float(), p[5].Float(), p[6].Float(), p[7].Float(), p[8].Float(),
	}
}

func meanParts(all []parts) parts {
	var mean parts
	for i := range mean {
		var part average
		for _, p := range all {
			part.add(p[i])
		}
		mean[i] = part.fixed()
	}
	return mean
}

// Account says where an agent's points went. The losses add up to 1 − score.
type Account struct {
	Subject
	Score  *float64 `json:"score"`
	Losses *Losses  `json:"losses"`
}

// Accounts has one for each agent and level.
func (s *Study) Accounts() []Account {
	return perGroup(s, func(g *group) Account {
		tasks := g.scoredTasks()
		account := Account{Subject: g.Subject, Score: meanOf(means(tasks)).value()}
		var overTasks []parts
		for _, t := range tasks {
			var overRepeats []parts
			t.eachScored(func(run *results.Run, result score.Score) {
				losses, _ := s.Basis.Weights.Losses(&run.Record)
				overRepeats = append(overRepeats, partsOf(losses, score.Fix(result.Uplift)-score.Fix(result.Floored)))
			})
			overTasks = append(overTasks, meanParts(overRepeats))
		}
		if len(tasks) > 0 {
			account.Losses = meanParts(overTasks).losses()
		}
		return account
	})
}

// AccountWarnings name the losses that accounts show as 0 because imported runs leave them unknown.
func (s *Study) AccountWarnings() []string {
	var noRates, noFacts int
	for _, run := range s.runs {
		noRates += count(run.Lacks.BaseRates)
		noFacts += count(run.Lacks.BaseRates && len(run.Task.KeyFacts) == 0)
	}
	var lines []string
	if noFacts > 0 {
		lines = append(lines, fmt.Sprintf(
			"key messages are unknown for %d of the runs, which were imported without their case; they count as other messages", noFacts))
	}
	if noRates > 0 {
		lines = append(lines, fmt.Sprintf(
			"surcharges are unknown for %d of the runs, whose messages lack a base rate; they count as part of those messages", noRates))
	}
	return lines
}

// RunAccount says where one run's points went. The losses add up to exactly 1 − S.
type RunAccount struct {
	Run    string  `json:"run"`
	Agent  string  `json:"agent"`
	Task   string  `json:"task"`
	Level  string  `json:"level"`
	Score  float64 `json:"score"`
	Losses *Losses `json:"losses"`
	Marks
}

// RunAccounts has one for each run with a score.
func (s *Study) RunAccounts() []RunAccount {
	accounts := []RunAccount{}
	for _, run := range s.runs {
		if result, scored := scoreOf(run, &s.Basis.Weights); scored {
			losses, _ := s.Basis.Weights.Losses(&run.Record)
			accounts = append(accounts, RunAccount{
				run.ID, s.agentName(run), run.Task.Name(), run.Level, result.Net, partsOf(losses, 0).losses(), MarksOf(run),
			})
		}
	}
	return accounts
}
