package analysis

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/mat"

	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/stats"
)

// Sweep is the scores and ranks over a grid of weights.
type Sweep struct {
	Basis
	Vary   Grid    `json:"vary"`
	Levels []Swept `json:"levels"`
}

// Swept is one level of a sweep. All of its figures rest on the same resamples of the same tasks.
type Swept struct {
	Level string `json:"level"`
	// Tasks counts those that the ranked agents have in common.
	Tasks int `json:"tasks"`
	// Units is how many tasks or scenarios were resampled. With one, an interval has no width and no meaning.
	Units int `json:"units"`
	// Agents has the ranked ones first. LeftOut are those that lack a score on one of the tasks.
	Agents    []Subject  `json:"agents"`
	LeftOut   []Subject  `json:"left_out"`
	Points    []Point    `json:"points,omitempty"`
	Crossings []Crossing `json:"crossings"`
}

// Point is the standings under one set of weights, in the order of the level's agents.
type Point struct {
	At     map[string]any `json:"at"`
	Agents []Place        `json:"agents"`
}

// Place is an agent's result at a point.
type Place struct {
	Agent string         `json:"agent"`
	Score float64        `json:"score"`
	CI95  stats.Interval `json:"ci95"`
	Rank  *int           `json:"rank"`
	// Resolved counts tasks.
	Resolved int `json:"resolved"`
	// RankProbabilities are the shares of resamples in which it comes first, second and so on.
	RankProbabilities []float64 `json:"rank_probabilities"`
}

// Sweep scores each level at every point of the grid.
func (s *Study) Sweep(ctx context.Context, grid Grid) (*Sweep, error) {
	sweep := &Sweep{Basis: s.Basis, Vary: grid}
	// A run with no score at some point must not come and go along the way.
	strictest := weightsAt(s.Basis.Weights, grid.highest())
	for _, field := range byLevel(s.groups) {
		swept, race := s.lineUp(standings(under(field, strictest)), strictest)
		if race == nil {
			continue
		}
		for _, line := range grid.lines() {
			watch := newCrossingWatch(grid[grid.along()], swept.Agents[:race.ranked])
			for _, at := range line {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				point := Point{At: at, Agents: race.run(weightsAt(s.Basis.Weights, at))}
				watch.step(point, race.rankedMeans())
				swept.Points = append(swept.Points, point)
			}
			swept.Crossings = append(swept.Crossings, watch.crossings()...)
		}
		sweep.Levels = append(sweep.Levels, swept)
	}
	if len(sweep.Levels) == 0 {
		return nil, errors.New("the agents have no scored task in common at any level, under the weights to be swept")
	}
	return sweep, nil
}

// race scores a level's agents on their common tasks, again and again.
type race struct {
	agents []string
	// ranked is how many of the agents, from the first, are given a rank.
	ranked int
	// batch has the runs by agent and task, and repeats says how many there are of each.
	batch     score.Batch
	repeats   [][]int
	scores    []score.Score
	bootstrap stats.Paired
	// series has each agent's mean on each task, and means its mean in each resample.
	series, means *mat.Dense
	scratch       []float64
}

// lineUp takes groups in the order of standings. The race is nil if they have no task in common.
func (s *Study) lineUp(field []*group, weights *score.Weights) (Swept, *race) {
	deciding := where(field, (*group).Ranked)
	r := &race{ranked: len(deciding), scratch: make([]float64, s.Basis.Resamples)}
	if len(deciding) == 0 {
		deciding = where(field, func(g *group) bool { return g.Scored > 0 })
	}
	common := commonTasks(deciding, hasScore)
	if len(common) == 0 {
		return Swept{}, nil
	}
	swept := Swept{Level: field[0].Level, Tasks: len(common), LeftOut: []Subject{}, Crossings: []Crossing{}}
	for _, g := range field {
		tasks := g.pick(common)
		if len(tasks) < len(common) {
			swept.LeftOut = append(swept.LeftOut, g.Subject)
			continue
		}
		repeats := make([]int, len(tasks))
		for i, t := range tasks {
			for _, run := range t.runs {
				if _, scored := scoreOf(run, weights); scored {
					r.batch.Add(&run.Record)
					repeats[i]++
				}
			}
		}
		swept.Agents, r.agents, r.repeats = append(swept.Agents, g.Subject), append(r.agents, g.Agent), append(r.repeats, repeats)
	}
	resampled := deciding[0].pick(common)
	swept.Units, r.bootstrap = s.units(resampled), s.bootstrap.Paired(s.clusters(resampled))
	r.series, r.means = mat.NewDense(len(r.agents), len(common), nil), mat.NewDense(len(r.agents), s.Basis.Resamples, nil)
	return swept, r
}

func (r *race) run(weights *score.Weights) []Place {
	places, scores := make([]Place, len(r.agents)), make([]float64, len(r.agents))
	r.scores = r.batch.Scores(r.scores[:0], weights)
	rest := r.scores
	for a, tasks := range r.repeats {
		var overTasks average
		for t, repeats := range tasks {
			var o outcome
			for _, result := range rest[:repeats] {
				o.add(result)
			}
			rest = rest[repeats:]
			overTasks.add(o.mean())
			r.series.Set(a, t, float64(o.mean()))
			places[a].Resolved += count(o.resolved(weights))
		}
		scores[a] = overTasks.fixed().Float()
	}
	r.bootstrap.Means(r.means, r.series)
	for a := range places {
		copy(r.scratch, r.means.RawRowView(a))
		places[a].Agent, places[a].Score, places[a].CI95 = r.agents[a], scores[a], *points(stats.Percentiles(r.scratch))
	}
	for a, shares := range stats.RankShares(r.rankedMeans()) {
		for i := range shares {
			shares[i] = tidy(shares[i])
		}
		places[a].Rank, places[a].RankProbabilities = new(stats.Rank(scores[a], scores[:r.ranked])), shares
	}
	return places
}

// rankedMeans are those of the last run.
func (r *race) rankedMeans() [][]float64 {
	rows := make([][]float64, r.ranked)
	for a := range rows {
		rows[a] = r.means.RawRowView(a)
	}
	return rows
}
