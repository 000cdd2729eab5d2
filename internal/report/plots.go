package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/internal/report/tables"
	"github.com/fdegym/fdegym/pkg/analysis"
)

func (b builder) series(s analysis.Subject) series {
	return series{Name: s.Agent, Colour: b.colours[s.Agent], Dashed: !s.Ranked()}
}

// withPlots adds plots to a section, with a legend of the agents in them.
func (s section) withPlots(plots ...plot) section {
	for _, p := range plots {
		for _, drawn := range p.Series {
			if entry := (key{drawn.Name, drawn.Colour}); !slices.Contains(s.Legend, entry) {
				s.Legend = append(s.Legend, entry)
			}
		}
	}
	slices.SortStableFunc(s.Legend, func(a, b key) int { return strings.Compare(a.Colour, b.Colour) })
	s.Plots = append(s.Plots, plots...)
	return s
}

func (b builder) sweep(ctx context.Context) section {
	sweep, err := b.Study.Sweep(ctx, b.Vary)
	if err != nil {
		return section{} // no tasks are common, or the context has ended, which the caller reports
	}
	weight := b.Vary[0].Key
	s := section{
		ID: "weights", Title: "Other weights",
		Lead: fmt.Sprintf("Scores on common tasks as the weight %q varies, with 95%% intervals. Dashed agents are not ranked. "+
			"This reprices what the agents did; facing other prices, they might have acted otherwise.", weight),
		Tables: []sheet{titled("Where agents change places", tables.Crossings(sweep)), folded(tables.Sweep(sweep))},
	}
	if len(s.Tables[0].Rows) == 0 {
		s.Lead += " No two ranked agents change places."
	}
	byLevel := make([][]series, len(sweep.Levels))
	for l, level := range sweep.Levels {
		for a, agent := range level.Agents {
			line := b.series(agent)
			for _, p := range level.Points {
				place := p.Agents[a]
				line.points = append(line.points, point{p.At[weight].(float64), place.Score, place.CI95[0], place.CI95[1]})
			}
			byLevel[l] = append(byLevel[l], line)
		}
		for _, left := range level.LeftOut {
			s.Lead += " " + tables.LeftOut(left)
		}
	}
	axes := newPlot(weight, "score", slices.Concat(byLevel...))
	for l, level := range sweep.Levels {
		axes.Title = level.Level
		s = s.withPlots(axes.with(byLevel[l]))
	}
	return s
}

func (b builder) ladder() section {
	rungs := b.Study.Ladder()
	if len(rungs) == 0 {
		return section{}
	}
	var levels []string
	for _, rung := range rungs {
		levels = append(levels, rung.Level)
	}
	levels = slices.Compact(slices.Sorted(slices.Values(levels)))
	var lines []series
	for i, rung := range rungs {
		if i == 0 || rung.Agent != rungs[i-1].Agent {
			lines = append(lines, b.series(rung.Subject))
		}
		line := &lines[len(lines)-1]
		line.Dots, line.Dashed = true, line.Dashed || !rung.Ranked()
		line.points = append(line.points, point{float64(slices.Index(levels, rung.Level)), rung.Score, rung.CI95[0], rung.CI95[1]})
	}
	p := newPlot("level", "score", lines)
	p.X = scale{low: -0.2, high: float64(len(levels)) - 0.8}
	for i, level := range levels {
		p.X.Ticks = append(p.X.Ticks, tick{At: p.X.at(float64(i)), Label: level})
	}
	return section{
		ID: "ladder", Title: "The ladder", Tables: []sheet{folded(tables.Ladder(rungs))},
		Lead: "L0 states the problem, its rules and its metric; L3 is only the sponsor's own request. The slope is what an agent loses by having to find the problem.",
	}.withPlots(p.with(lines))
}

// scatter has a dot for each row with both values. It returns no plot unless their x varies.
func scatter[T any](b builder, xName, yName string, rows []T, of func(T) (s analysis.Subject, x, y *float64)) []plot {
	var dots []series
	var xs []float64
	for _, row := range rows {
		if subject, x, y := of(row); x != nil && y != nil {
			dot := b.series(subject)
			dot.Dots, dot.points = true, []point{{*x, *y, *y, *y}}
			dot.Tip = strings.Join(append([]string{subject.Level}, tables.Marks(subject)...), ", ")
			dots, xs = append(dots, dot), append(xs, *x)
		}
	}
	if len(xs) == 0 || slices.Min(xs) == slices.Max(xs) {
		return nil
	}
	return []plot{newPlot(xName, yName, dots).with(dots)}
}

func (b builder) discovery() section {
	return section{
		ID: "discovery", Title: "Discovery and delivery", Lead: "Whether the agents found the key facts, whether they delivered once they had, and whether asking cost them the task.",
		Tables: []sheet{sheetOf(tables.Discovery(b.Study.Discoveries())), titled("Lost to contact cost", tables.LostToContact(b.Study.LostToContact()))},
	}.withPlots(scatter(b, "key-fact coverage", "uplift", b.board.Groups, func(g analysis.Standing) (analysis.Subject, *float64, *float64) {
		return g.Subject, g.KeyFactCoverage, g.Uplift
	})...)
}

func (b builder) effort() section {
	efforts := b.Study.Efforts()
	s := section{
		ID: "effort", Title: "Effort", Lead: "What a run used against what it scored. Each dot is an agent at one level.",
		Tables: []sheet{sheetOf(tables.Efforts(efforts))},
	}
	for _, measure := range []struct {
		name string
		of   func(analysis.Effort) analysis.Measure
	}{
		{"dollars per run", func(e analysis.Effort) analysis.Measure { return e.USD }},
		{"turns per run", func(e analysis.Effort) analysis.Measure { return e.Turns }},
		{"tokens per run", func(e analysis.Effort) analysis.Measure { return e.Tokens }},
		{"reasoning tokens per turn", func(e analysis.Effort) analysis.Measure { return e.Reasoning }},
	} {
		s = s.withPlots(scatter(b, measure.name, "score", efforts, func(e analysis.Effort) (analysis.Subject, *float64, *float64) {
			return e.Subject, measure.of(e).Mean, e.Score
		})...)
	}
	s.Tables[0].Folded = len(s.Plots) > 0
	return s
}
