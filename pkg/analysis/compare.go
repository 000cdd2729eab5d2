package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/stats"
)

// Comparison sets two agents side by side, at each level where they have tasks in common.
type Comparison struct {
	Basis
	Levels []Duel `json:"levels"`
}

// Duel is the paired comparison at one level. Differences are A − B.
type Duel struct {
	Level string  `json:"level"`
	A     Subject `json:"a"`
	B     Subject `json:"b"`
	// Tasks counts those on which both have a score. The rest is about them alone.
	Tasks      int             `json:"tasks"`
	ScoreA     float64         `json:"score_a"`
	ScoreB     float64         `json:"score_b"`
	Difference float64         `json:"difference"`
	CI95       *stats.Interval `json:"ci95"`
	// Units is how many tasks or scenarios were resampled. With one, an interval has no width and no meaning.
	Units int `json:"units"`
	// Wins, Ties and Losses count tasks, as A sees them.
	Wins   int `json:"wins"`
	Ties   int `json:"ties"`
	Losses int `json:"losses"`
	// ByTask has the largest difference first.
	ByTask []TaskDuel `json:"by_task"`
}

// TaskDuel is the two agents' means on one task.
type TaskDuel struct {
	Task       string  `json:"task"`
	ScoreA     float64 `json:"score_a"`
	ScoreB     float64 `json:"score_b"`
	Difference float64 `json:"difference"`
}

// Compare pairs two agents task by task. It fails if they have no scored task in common.
func (s *Study) Compare(a, b string) (*Comparison, error) {
	comparison := &Comparison{Basis: s.Basis}
	for _, field := range byLevel(s.groups) {
		first := slices.IndexFunc(field, func(g *group) bool { return g.Agent == a })
		second := slices.IndexFunc(field, func(g *group) bool { return g.Agent == b })
		if first < 0 || second < 0 {
			continue
		}
		if common := commonTasks([]*group{field[first], field[second]}, hasScore); len(common) > 0 {
			comparison.Levels = append(comparison.Levels, s.duel(field[first], field[second], common))
		}
	}
	if len(comparison.Levels) == 0 {
		return nil, fmt.Errorf("%s and %s have no scored task in common at any level", a, b)
	}
	return comparison, nil
}

func (s *Study) duel(a, b *group, common []string) Duel {
	tasks := a.pick(common)
	ofA, ofB := means(tasks), means(b.pick(common))
	duel := Duel{
		Level: a.Level, A: a.Subject, B: b.Subject, Tasks: len(tasks), Units: s.units(tasks),
		ScoreA: meanOf(ofA).fixed().Float(), ScoreB: meanOf(ofB).fixed().Float(),
	}
	gap := s.gap(tasks, ofA, ofB)
	duel.Difference, duel.CI95 = gap.Mean, gap.CI95
	for i, t := range tasks {
		duel.Wins, duel.Ties, duel.Losses = duel.Wins+count(ofA[i] > ofB[i]), duel.Ties+count(ofA[i] == ofB[i]), duel.Losses+count(ofA[i] < ofB[i])
		duel.ByTask = append(duel.ByTask, TaskDuel{t.name, ofA[i].Float(), ofB[i].Float(), (ofA[i] - ofB[i]).Float()})
	}
	slices.SortStableFunc(duel.ByTask, func(x, y TaskDuel) int { return cmp.Compare(math.Abs(y.Difference), math.Abs(x.Difference)) })
	return duel
}

// Gap is the mean of paired differences.
type Gap struct {
	Mean float64         `json:"mean"`
	CI95 *stats.Interval `json:"ci95"`
}

// gap is that of a − b, which have a value for each of one or more tasks.
func (s *Study) gap(tasks []*task, a, b []score.Fixed) *Gap {
	differences := make([]score.Fixed, len(tasks))
	for i := range differences {
		differences[i] = a[i] - b[i]
	}
	return &Gap{Mean: meanOf(differences).fixed().Float(), CI95: s.interval(tasks, differences)}
}
