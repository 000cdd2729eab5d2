package tables

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/stats"
)

// Comparison has, for each level, the mean and then at most so many of the tasks that differ most.
func Comparison(c *analysis.Comparison, most int) table.Table {
	type row struct {
		analysis.TaskDuel
		level string
		ci95  *stats.Interval
		units int
	}
	var rows []row
	var notes []string
	for _, d := range c.Levels {
		mean := analysis.TaskDuel{Task: "(mean)", ScoreA: d.ScoreA, ScoreB: d.ScoreB, Difference: d.Difference}
		rows = append(rows, row{mean, d.Level, d.CI95, d.Units})
		for _, task := range d.ByTask[:min(len(d.ByTask), most)] {
			rows = append(rows, row{task, d.Level, nil, 1})
		}
		notes = append(notes, verdict(d))
		notes = append(notes, markNotes(d.A, d.B)...)
	}
	return build(rows, func(r row) [][]cell {
		return [][]cell{
			plain("level", "level", r.level), plain("task", "task", r.Task), points("score_a", c.Levels[0].A.Agent, r.ScoreA),
			points("score_b", c.Levels[0].B.Agent, r.ScoreB), signed("difference", "difference", r.Difference), interval("ci95", r.ci95, r.units),
		}
	}, notes...)
}

func verdict(d analysis.Duel) string {
	finding := "The interval includes 0, so neither is shown to be better."
	switch {
	case d.Tasks < 2:
		finding = "One task gives no interval."
	case d.Units < 2:
		finding = "One scenario gives no interval."
	case d.CI95[0] > 0:
		finding = "The interval favours " + d.A.Agent + "."
	case d.CI95[1] < 0:
		finding = "The interval favours " + d.B.Agent + "."
	}
	return fmt.Sprintf("At %s, %s wins %d, ties %d and loses %d of the common tasks. %s", d.Level, d.A.Agent, d.Wins, d.Ties, d.Losses, finding)
}

// Sweep has one row for each level, point and agent.
func Sweep(sweep *analysis.Sweep) table.Table {
	type row struct {
		analysis.Place
		subject analysis.Subject
		at      map[string]any
		tasks   int
		units   int
	}
	var rows []row
	var notes []string
	for _, level := range sweep.Levels {
		for _, point := range level.Points {
			for i, place := range point.Agents {
				rows = append(rows, row{place, level.Agents[i], point.At, level.Tasks, level.Units})
			}
			slices.SortStableFunc(rows[len(rows)-len(point.Agents):], func(a, b row) int {
				last := new(len(point.Agents) + 1)
				return *cmp.Or(a.Rank, last) - *cmp.Or(b.Rank, last)
			})
		}
		for _, left := range level.LeftOut {
			notes = append(notes, LeftOut(left))
		}
	}
	return explained(build(rows, func(r row) [][]cell {
		var at []cell
		for _, axis := range sweep.Vary {
			at = append(at, plain(axis.Key, axis.Key, r.at[axis.Key])...)
		}
		var first, thatRank *float64
		if r.Rank != nil {
			first, thatRank = &r.RankProbabilities[0], &r.RankProbabilities[*r.Rank-1]
		}
		return [][]cell{
			at, subject(r.subject), points("score", "score", r.Score), interval("ci95", &r.CI95, r.units), rank(r.Rank),
			chance("p_rank", "P(that rank)", thatRank, r.units), chance("p_first", "P(first)", first, r.units),
			plain("tasks", "", r.tasks), outOf("resolved", "resolved", r.Resolved, r.tasks), coverage(r.subject),
		}
	}, notes...))
}

// LeftOut says why an agent is not in a sweep.
func LeftOut(s analysis.Subject) string {
	return fmt.Sprintf("%s is left out at %s: it lacks a score on some of the common tasks.", s.Agent, s.Level)
}

// Crossings has one row for each value at which two agents change places.
func Crossings(sweep *analysis.Sweep) table.Table {
	type row struct {
		analysis.Crossing
		level string
		units int
	}
	var rows []row
	for _, level := range sweep.Levels {
		for _, crossing := range level.Crossings {
			rows = append(rows, row{crossing, level.Level, level.Units})
		}
	}
	note := "An end shown as … lies outside the sweep."
	if len(rows) == 0 {
		note = "No two ranked agents change places along a range of numbers in this sweep."
	}
	return build(rows, func(r row) [][]cell {
		var others []string
		for _, key := range slices.Sorted(maps.Keys(r.At)) {
			others = append(others, fmt.Sprint(key, "=", r.At[key]))
		}
		ends := &r.CI95
		if r.units < 2 {
			ends = nil
		}
		return [][]cell{
			plain("level", "level", r.level), when(len(sweep.Vary) > 1, plain("at", "with", strings.Join(others, " "))),
			plain("key", "weight", r.Key), points("value", "value", r.Value),
			shown("", "95% interval", ends, openRange), plain("ci95_low", "", r.CI95[0]), plain("ci95_high", "", r.CI95[1]),
			plain("before", "ahead below", r.Before), plain("after", "ahead above", r.After),
		}
	}, note)
}

func openRange(value any) string {
	texts := [2]string{"…", "…"}
	for i, end := range value.([2]*float64) {
		if end != nil {
			texts[i] = Points(*end)
		}
	}
	return "[" + texts[0] + ", " + texts[1] + "]"
}
