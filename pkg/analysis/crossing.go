package analysis

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/fdegym/fdegym/pkg/stats"
)

// Crossing is the value of a weight at which two ranked agents change places.
type Crossing struct {
	Key string `json:"key"`
	// Value is interpolated between two points of the sweep.
	Value float64 `json:"value"`
	// CI95 is from the value at which each resample crosses. An end is null if it lies outside the
	// sweep, and both are for a pair's second crossing.
	CI95 [2]*float64 `json:"ci95"`
	// Before leads below the value, and After above it.
	Before string `json:"before"`
	After  string `json:"after"`
	// At has the values of the grid's other weights.
	At map[string]any `json:"at"`
}

// crossingWatch follows every pair of agents along one line of a grid.
type crossingWatch struct {
	axis  Axis
	pairs []*rivalry
	// The last point, its value on the axis and its resampled means.
	last      Point
	lastValue float64
	lastMeans [][]float64
}

// rivalry is a pair, with the one that is ahead first. It begins when they first differ.
type rivalry struct {
	ahead, behind int
	begun         bool
	// first is the pair as it began, and overtaken is where each resample first has it otherwise.
	first     [2]int
	overtaken []float64
	crossings []Crossing
}

func newCrossingWatch(axis Axis, ranked []Subject) *crossingWatch {
	w := &crossingWatch{axis: axis, lastMeans: make([][]float64, len(ranked))}
	for a := range ranked {
		for b := range a {
			w.pairs = append(w.pairs, &rivalry{ahead: b, behind: a})
		}
	}
	return w
}

func (w *crossingWatch) step(point Point, means [][]float64) {
	value, numeric := point.At[w.axis.Key].(float64)
	if !numeric {
		return
	}
	for _, pair := range w.pairs {
		lead := point.Agents[pair.ahead].Score - point.Agents[pair.behind].Score
		if lead < 0 {
			if pair.begun {
				pair.crossings = append(pair.crossings, w.crossing(pair, value, lead))
			}
			pair.ahead, pair.behind = pair.behind, pair.ahead
		}
		if pair.begun {
			w.follow(pair, value, means)
		} else if lead != 0 {
			pair.begin(means)
		}
	}
	w.last, w.lastValue = point, value
	for a := range means {
		w.lastMeans[a] = append(w.lastMeans[a][:0], means[a]...)
	}
}

// zero is where a line that was at or above zero at the last point, and is at or below it now, met it.
func (w *crossingWatch) zero(before, value, now float64) float64 {
	return w.lastValue + (value-w.lastValue)*before/(before-now)
}

func (w *crossingWatch) crossing(pair *rivalry, value, lead float64) Crossing {
	ahead, behind := w.last.Agents[pair.ahead], w.last.Agents[pair.behind]
	others := maps.Clone(w.last.At)
	delete(others, w.axis.Key)
	return Crossing{
		Key: w.axis.Key, Value: tidy(w.zero(ahead.Score-behind.Score, value, lead)), Before: ahead.Agent, After: behind.Agent, At: others,
	}
}

func (r *rivalry) begin(means [][]float64) {
	r.begun, r.first, r.overtaken = true, [2]int{r.ahead, r.behind}, make([]float64, len(means[r.ahead]))
	for i := range r.overtaken {
		r.overtaken[i] = math.Inf(1)
		if means[r.ahead][i] <= means[r.behind][i] {
			r.overtaken[i] = math.Inf(-1)
		}
	}
}

func (w *crossingWatch) follow(pair *rivalry, value float64, means [][]float64) {
	a, b := pair.first[0], pair.first[1]
	ofA, ofB := means[a], means[b]
	for i, at := range pair.overtaken {
		if math.IsInf(at, 1) && ofA[i] <= ofB[i] {
			pair.overtaken[i] = w.zero(w.lastMeans[a][i]-w.lastMeans[b][i], value, ofA[i]-ofB[i])
		}
	}
}

// crossings ends the line, and has the lowest value first.
func (w *crossingWatch) crossings() []Crossing {
	var all []Crossing
	for _, pair := range w.pairs {
		if len(pair.crossings) == 0 {
			continue
		}
		for end, value := range stats.Percentiles(pair.overtaken) {
			if !math.IsInf(value, 0) {
				pair.crossings[0].CI95[end] = new(tidy(value))
			}
		}
		all = append(all, pair.crossings...)
	}
	slices.SortStableFunc(all, func(a, b Crossing) int { return cmp.Compare(a.Value, b.Value) })
	return all
}
