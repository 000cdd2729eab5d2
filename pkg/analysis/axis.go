package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fdegym/fdegym/pkg/score"
	"github.com/fdegym/fdegym/pkg/userinput"
)

// MaxPoints is the most sets of weights in one sweep.
const MaxPoints = 10_000

// Axis is a weight and the values that a sweep gives it: rising numbers, or rules for incidents.
type Axis struct {
	Key    string `json:"key"`
	Values []any  `json:"values"`
}

// Numeric reports whether the values are numbers.
func (a Axis) Numeric() bool {
	_, isNumber := a.Values[0].(float64)
	return isNumber
}

// Grid is every combination of its axes' values. Only ParseGrid makes a valid one.
type Grid []Axis

// ParseGrid reads one axis from each text: key=from:to:step, or key=a,b,c.
func ParseGrid(texts ...string) (Grid, error) {
	var grid Grid
	points := 1
	for _, text := range texts {
		axis, err := parseAxis(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", text, err)
		}
		if slices.ContainsFunc(grid, func(other Axis) bool { return other.Key == axis.Key }) {
			return nil, fmt.Errorf("%s is varied twice", axis.Key)
		}
		if points *= len(axis.Values); points > MaxPoints {
			return nil, fmt.Errorf("the grid has more than the limit of %d points", MaxPoints)
		}
		grid = append(grid, axis)
	}
	if len(grid) == 0 {
		return nil, fmt.Errorf("no weight is varied; %s", axisForms)
	}
	return grid, nil
}

const axisForms = "write key=from:to:step or key=a,b,c"

func parseAxis(text string) (Axis, error) {
	key, list, found := strings.Cut(text, "=")
	if !found {
		return Axis{}, errors.New(axisForms)
	}
	values := strings.Split(list, ",")
	if strings.Contains(list, ":") {
		var err error
		if values, err = steps(strings.Split(list, ":")); err != nil {
			return Axis{}, err
		}
	}
	if len(values) > MaxPoints {
		return Axis{}, fmt.Errorf("it has more than the limit of %d points", MaxPoints)
	}
	axis := Axis{Key: score.CanonicalKey(key)}
	for _, value := range values {
		var weights score.Weights
		if err := weights.Set(key, value); err != nil {
			return Axis{}, err
		}
		if typed := weights.Values()[axis.Key]; !slices.Contains(axis.Values, typed) {
			axis.Values = append(axis.Values, typed)
		}
	}
	if axis.Numeric() {
		slices.SortFunc(axis.Values, func(a, b any) int { return cmp.Compare(a.(float64), b.(float64)) })
	}
	return axis, nil
}

// steps stops one past MaxPoints.
func steps(parts []string) ([]string, error) {
	var numbers [3]float64
	if len(parts) != len(numbers) {
		return nil, errors.New(axisForms)
	}
	for i, part := range parts {
		var err error
		if numbers[i], err = userinput.Number(part); err != nil {
			return nil, err
		}
	}
	// In fixed point, three steps of 0.1 make 0.3 and the range's end is met.
	from, to, step := score.Fix(numbers[0]), score.Fix(numbers[1]), score.Fix(numbers[2])
	if step <= 0 || to < from {
		return nil, errors.New("a range rises from its first number to its second, by a step above 0")
	}
	var values []string
	for value := from; value <= to && len(values) <= MaxPoints; value += step {
		values = append(values, strconv.FormatFloat(value.Float(), 'f', -1, 64))
	}
	return values, nil
}

// along is the axis on which crossings are sought: the first with numbers, or else the only one.
func (g Grid) along() int { return max(slices.IndexFunc(g, Axis.Numeric), 0) }

// lines returns the values at each point, with the points that differ only along one axis together.
func (g Grid) lines() [][]map[string]any {
	starts := []map[string]any{{}}
	for i, axis := range g {
		if i != g.along() {
			starts = axis.extend(starts...)
		}
	}
	lines := make([][]map[string]any, len(starts))
	for i, start := range starts {
		lines[i] = g[g.along()].extend(start)
	}
	return lines
}

func (a Axis) extend(points ...map[string]any) []map[string]any {
	var extended []map[string]any
	for _, point := range points {
		for _, value := range a.Values {
			next := maps.Clone(point)
			next[a.Key] = value
			extended = append(extended, next)
		}
	}
	return extended
}

// weightsAt changes the base by values that ParseGrid has accepted.
func weightsAt(base score.Weights, values map[string]any) *score.Weights {
	for key, value := range values {
		_ = base.Set(key, fmt.Sprint(value))
	}
	return &base
}

// highest has the last value of each axis, at which any price on model use is in force.
func (g Grid) highest() map[string]any {
	values := map[string]any{}
	for _, axis := range g {
		values[axis.Key] = axis.Values[len(axis.Values)-1]
	}
	return values
}
