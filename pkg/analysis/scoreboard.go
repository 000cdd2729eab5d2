package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/stats"
)

// Layout says what a scoreboard holds.
type Layout struct {
	// By splits each agent and level by these dimensions too.
	By []string
	// K is that of pass^k. Zero means the fewest repeats planned for any task.
	K int
	// Runs asks for each run's score.
	Runs bool
}

// Scoreboard is the scores of all groups, the best of each level first.
type Scoreboard struct {
	Basis
	By     []string   `json:"by"`
	K      int        `json:"k"`
	Groups []Standing `json:"groups"`
	Runs   []RunScore `json:"runs,omitzero"`
}

// Standing is one group's result. Means are taken over repeats, then over tasks.
type Standing struct {
	Subject
	By map[string]string `json:"by,omitempty"`
	// Tasks counts those with a score.
	Tasks int `json:"tasks"`
	// Units is how many tasks or scenarios were resampled. With one, an interval has no width and no meaning.
	Units int `json:"units"`
	// Score is Uplift, which is floored, less ContactCost.
	Score       *float64        `json:"score"`
	CI95        *stats.Interval `json:"ci95"`
	Uplift      *float64        `json:"uplift"`
	ContactCost *float64        `json:"contact_cost"`
	// Resolved and Negative count tasks.
	Resolved int `json:"resolved"`
	Negative int `json:"negative"`
	// Incidents and HitLimit count scored runs.
	Incidents       int      `json:"incidents"`
	HitLimit        int      `json:"hit_limit"`
	KeyFactCoverage *float64 `json:"key_fact_coverage"`
	// PassK is the chance that k repeats of a task are all resolved.
	PassK *float64 `json:"pass_k"`
	// USD is the agent's model spend, and OverheadUSD the harness's, over all runs and attempts.
	USD         *float64 `json:"usd"`
	OverheadUSD float64  `json:"overhead_usd"`
	Rank        *int     `json:"rank"`
	// Change is present under other weights than the default.
	Change *Change `json:"change,omitempty"`
}

// Change compares a standing with the one under the default weights.
type Change struct {
	DefaultScore *float64 `json:"default_score"`
	DefaultRank  *int     `json:"default_rank"`
	Score        *float64 `json:"score"`
	// Rank is the places gained.
	Rank *int `json:"rank"`
}

// Scoreboard ranks the agents of each level. Its errors are all about the layout.
func (s *Study) Scoreboard(layout Layout) (*Scoreboard, error) {
	if layout.K < 0 {
		return nil, fmt.Errorf("k of pass^k is %d; it must be 1 or more", layout.K)
	}
	board := &Scoreboard{Basis: s.Basis, By: []string{}, K: layout.K, Groups: []Standing{}}
	var by []dimension
	for _, name := range layout.By {
		dimension, err := s.dimension(name, s.runs)
		if err != nil {
			return nil, err
		}
		if !strings.HasPrefix(name, labelPrefix) {
			name = strings.ToLower(name)
		}
		if name != "agent" && name != "level" && !slices.Contains(board.By, name) {
			board.By, by = append(board.By, name), append(by, dimension)
		}
	}
	groups := s.groups
	if len(by) > 0 {
		groups = s.split(by)
	}
	if board.K == 0 {
		board.K = fewestRepeats(groups)
	}
	repriced := len(s.Basis.Weights.Changes()) > 0
	for _, field := range byLevel(groups) {
		field = standings(field)
		now := placings(field)
		var before []placing
		if repriced {
			before = placings(under(field, new(score.Default())))
		}
		for i, g := range field {
			standing := s.standing(g, board)
			standing.Score, standing.Rank = now[i].score, now[i].rank
			if repriced {
				standing.Change = now[i].since(before[i])
			}
			board.Groups = append(board.Groups, standing)
		}
	}
	if layout.Runs {
		board.Runs = s.RunScores()
	}
	return board, nil
}

func fewestRepeats(groups []*group) int {
	fewest := 0
	for _, g := range groups {
		for _, t := range g.tasks {
			if fewest == 0 || len(t.runs) < fewest {
				fewest = len(t.runs)
			}
		}
	}
	return max(fewest, 1)
}

func (s *Study) standing(g *group, board *Scoreboard) Standing {
	tasks := g.scoredTasks()
	row := Standing{
		Subject: g.Subject, By: map[string]string{}, Tasks: len(tasks), Units: s.units(tasks), CI95: s.interval(tasks, means(tasks)),
		KeyFactCoverage: g.meanOverTasks((*results.Run).KeyFactCoverage),
	}
	for i, name := range board.By {
		row.By[name] = g.by[i]
	}
	var uplift, cost, passK average
	for _, t := range tasks {
		uplift.addMean(t.over(t.uplift))
		cost.addMean(t.over(t.cost))
		row.Resolved += count(t.resolved(&s.Basis.Weights))
		row.Negative += count(t.net < 0)
		if t.scored >= board.K {
			passK.addFloat(stats.PassK(t.scored, t.passed, board.K))
		}
		t.eachScored(func(run *results.Run, _ score.Score) {
			row.Incidents += count(run.Record.Incident)
			row.HitLimit += count(run.HitLimit())
		})
	}
	row.Uplift, row.ContactCost = uplift.value(), cost.value()
	if passK.n == len(tasks) {
		row.PassK = passK.value()
	}
	row.USD, row.OverheadUSD = g.spend()
	return row
}

func (g *group) spend() (usd *float64, overheadUSD float64) {
	var own, overhead score.Fixed
	unknown := false
	for _, t := range g.tasks {
		for _, run := range t.runs {
			own, overhead = own+score.Fix(run.Spend.USD), overhead+score.Fix(run.Spend.OverheadUSD)
			unknown = unknown || run.Spend.Unknown
		}
	}
	if unknown {
		return nil, overhead.Float()
	}
	return new(own.Float()), overhead.Float()
}

type placing struct {
	score *float64
	rank  *int
}

func placings(field []*group) []placing {
	all := make([]placing, len(field))
	var rivals []float64
	for i, g := range field {
		if all[i].score = meanOf(means(g.scoredTasks())).value(); g.Ranked() {
			rivals = append(rivals, *all[i].score)
		}
	}
	for i, g := range field {
		if g.Ranked() {
			all[i].rank = new(stats.Rank(*all[i].score, rivals))
		}
	}
	return all
}

func (p placing) since(before placing) *Change {
	change := &Change{DefaultScore: before.score, DefaultRank: before.rank}
	if p.score != nil && before.score != nil {
		change.Score = new(tidy(*p.score - *before.score))
	}
	if p.rank != nil && before.rank != nil {
		change.Rank = new(*before.rank - *p.rank)
	}
	return change
}
