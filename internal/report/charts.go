package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/score"
)

// Charts are laid out in percent of their area, and drawn by page.html.

// key is one entry of a legend. Colours are classes of style.css.
type key struct{ Name, Colour string }

// agentColours is how many style.css has.
const agentColours = 10

func coloursOf(board *analysis.Scoreboard) map[string]string {
	colours := map[string]string{}
	for _, g := range board.Groups {
		if colours[g.Agent] == "" {
			colours[g.Agent] = fmt.Sprint("c", len(colours)%agentColours)
		}
	}
	return colours
}

// scale maps values to percent. It runs between round numbers.
type scale struct {
	low, high float64
	Ticks     []tick
}

type tick struct {
	At    float64
	Label string
	Zero  bool
}

// scaleOver covers one or more values.
func scaleOver(values ...float64) scale {
	low, high := slices.Min(values), slices.Max(values)
	if high-low < 1e-6*max(1, math.Abs(low)) {
		high = low + max(1, math.Abs(low))
	}
	const mostSteps = 6
	magnitude := math.Pow(10, math.Floor(math.Log10((high-low)/mostSteps)))
	step := 10 * magnitude
	for _, multiple := range []float64{5, 2, 1} {
		if (high-low)/(multiple*magnitude) <= mostSteps {
			step = multiple * magnitude
		}
	}
	first, last := math.Floor(low/step+1e-9), math.Ceil(high/step-1e-9)
	s := scale{low: first * step, high: last * step}
	for i := first; i <= last; i++ {
		s.Ticks = append(s.Ticks, tick{s.at(i * step), strconv.FormatFloat(score.Fix(i*step).Float(), 'f', -1, 64), i == 0})
	}
	return s
}

func (s scale) at(value float64) float64 { return 100 * (value - s.low) / (s.high - s.low) }

// barChart has a row of bars for each of its subjects.
type barChart struct {
	Title string
	Scale scale
	Rows  []barRow
}

type barRow struct {
	Name, Marks, Value string
	Bars               []bar
}

// bar is a stretch of the scale. Its shape is a class: block, whisker or dot.
type bar struct {
	From, Width        float64
	Shape, Colour, Tip string
}

func (s scale) bar(from, to float64, shape, colour, tip string) bar {
	return bar{From: s.at(from), Width: s.at(to) - s.at(from), Shape: shape, Colour: colour, Tip: tip}
}

// plot has two axes.
type plot struct {
	Title, XName, YName string
	X, Y                scale
	Series              []drawn
}

// series is the points of one agent, joined by a line.
type series struct {
	Name, Colour, Tip string
	Dashed, Dots      bool
	points            []point
}

// point has an interval from low to high.
type point struct{ x, y, low, high float64 }

// drawn is a series in percent: Line and Band from the top left, and Places from the bottom left.
type drawn struct {
	series
	Line, Band string
	Places     [][2]float64
}

// newPlot has axes that cover the series, and draws none of them yet.
func newPlot(xName, yName string, all []series) plot {
	var xs, ys []float64
	for _, s := range all {
		for _, p := range s.points {
			xs, ys = append(xs, p.x), append(ys, p.low, p.high)
		}
	}
	return plot{XName: xName, YName: yName, X: scaleOver(xs...), Y: scaleOver(append(ys, 0)...)}
}

func (p plot) with(all []series) plot {
	place := func(x, y float64) string { return fmt.Sprintf("%.2f,%.2f", p.X.at(x), 100-p.Y.at(y)) }
	for _, s := range all {
		d := drawn{series: s}
		var line, upper, lower []string
		for _, point := range s.points {
			line, upper, lower = append(line, place(point.x, point.y)), append(upper, place(point.x, point.high)), append(lower, place(point.x, point.low))
			if s.Dots {
				d.Places = append(d.Places, [2]float64{p.X.at(point.x), p.Y.at(point.y)})
			}
		}
		slices.Reverse(lower)
		d.Line, d.Band = strings.Join(line, " "), strings.Join(append(upper, lower...), " ")
		p.Series = append(p.Series, d)
	}
	return p
}
