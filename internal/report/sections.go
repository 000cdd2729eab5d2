package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/internal/report/tables"
	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
)

type builder struct {
	Report
	board *analysis.Scoreboard
	// colours maps agents to theirs.
	colours map[string]string
}

// sections leaves out those for which the log has nothing, and gives each note once.
func (b builder) sections(ctx context.Context) ([]section, error) {
	questions, err := b.Study.Unmatched(ctx, b.Log)
	if err != nil {
		return nil, err
	}
	all := []section{
		b.scores(), b.points(), b.sweep(ctx), b.headToHead(), b.ladder(), b.discovery(),
		b.bands(), b.matrix(), b.effort(), b.asking(questions),
	}
	said := map[string]bool{}
	for i := range all {
		all[i].Tables = slices.DeleteFunc(all[i].Tables, func(s sheet) bool { return len(s.Rows) == 0 })
		for t := range all[i].Tables {
			notes := &all[i].Tables[t].Notes
			*notes = slices.DeleteFunc(*notes, func(note string) bool { return said[note] })
			for _, note := range *notes {
				said[note] = true
			}
		}
	}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.Tables)+len(s.Plots) == 0 }), ctx.Err()
}

func (b builder) figures() []figure {
	var scored int
	var usd float64
	atLeast := ""
	for _, g := range b.board.Groups {
		scored, usd = scored+g.Scored, usd+g.OverheadUSD
		if g.USD == nil {
			atLeast = "≥ "
		} else {
			usd += *g.USD
		}
	}
	return []figure{
		counted(len(b.colours), "agent"),
		counted(len(b.Study.TaskNames()), "task"),
		{fmt.Sprintf("%d of %d", scored, b.Study.Planned()), "runs scored"},
		{fmt.Sprintf("%s$%.2f", atLeast, usd), "spent on models"},
	}
}

func counted(n int, thing string) figure {
	if n != 1 {
		thing += "s"
	}
	return figure{fmt.Sprint(n), thing}
}

// barsByLevel makes one chart for each level, all on one scale.
func barsByLevel[T any](rows []T, s scale, draw func(T) (analysis.Subject, string, []bar)) []barChart {
	var charts []barChart
	for _, row := range rows {
		subject, value, bars := draw(row)
		if len(charts) == 0 || charts[len(charts)-1].Title != subject.Level {
			charts = append(charts, barChart{Title: subject.Level, Scale: s})
		}
		chart := &charts[len(charts)-1]
		marks := tables.Marks(subject)
		if subject.Incomplete {
			marks = append(marks, fmt.Sprintf("%d/%d scored", subject.Scored, subject.Planned))
		}
		chart.Rows = append(chart.Rows, barRow{Name: subject.Agent, Marks: strings.Join(marks, ", "), Value: value, Bars: bars})
	}
	return charts
}

func (b builder) scores() section {
	ends := []float64{0, 1}
	for _, g := range b.board.Groups {
		if g.CI95 != nil {
			ends = append(ends, g.CI95[0], g.CI95[1], *g.Score)
		}
	}
	s := scaleOver(ends...)
	return section{
		ID: "scores", Title: "Scores",
		Lead: "The uplift that an agent delivered, less what its contacts cost. Changing nothing scores 0, and matching the reference for free scores 1. Lines are 95% intervals.",
		Bars: barsByLevel(b.board.Groups, s, func(g analysis.Standing) (analysis.Subject, string, []bar) {
			if g.Score == nil {
				return g.Subject, table.Missing, nil
			}
			dot := "dot"
			if !g.Ranked() {
				dot = "dot hollow"
			}
			var bars []bar
			if g.Units > 1 {
				bars = append(bars, s.bar(g.CI95[0], g.CI95[1], "whisker", b.colours[g.Agent], tables.Range(*g.CI95)))
			}
			return g.Subject, tables.Points(*g.Score), append(bars, s.bar(*g.Score, *g.Score, dot, b.colours[g.Agent], tables.Points(*g.Score)))
		}),
		Tables: []sheet{sheetOf(tables.Scoreboard(b.board))},
	}
}

// extent is where a stack of the amounts begins and ends. Those below zero move its start.
func extent(amounts []float64) (from, to float64) {
	for _, amount := range amounts {
		from, to = from+min(amount, 0), to+amount
	}
	return from, to
}

// stack lays amounts end to end, in the colours of a legend.
func stack(s scale, amounts []float64, legend []key, show func(any) string) []bar {
	var bars []bar
	from, _ := extent(amounts)
	for i, amount := range amounts {
		if amount > 0 {
			bars = append(bars, s.bar(from, from+amount, "block", legend[i].Colour, legend[i].Name+": "+show(amount)))
			from += amount
		}
	}
	return bars
}

func (b builder) points() section {
	accounts := b.Study.Accounts()
	// What the floor gives back is uplift that was not reached, so the chart nets the two.
	drawnLosses := tables.Losses[:len(tables.Losses)-1]
	amounts := func(a analysis.Account) (all []float64) {
		if a.Losses == nil {
			return nil
		}
		for _, loss := range drawnLosses {
			all = append(all, loss.Of(a.Losses))
		}
		all[0] += a.Losses.Floor
		return all
	}
	var legend []key
	for i, loss := range drawnLosses {
		legend = append(legend, key{loss.Title, fmt.Sprint("loss", i)})
	}
	ends, used := []float64{0}, map[string]bool{}
	for _, account := range accounts {
		for i, amount := range amounts(account) {
			used[legend[i].Name] = used[legend[i].Name] || amount > 0
		}
		from, to := extent(amounts(account))
		ends = append(ends, from, to)
	}
	s := scaleOver(ends...)
	return section{
		ID: "points", Title: "Where the points went", Lead: "The distance from each score to 1, by cause. A bar starts below 0 where the agent beat the reference.",
		Bars: barsByLevel(accounts, s, func(a analysis.Account) (analysis.Subject, string, []bar) {
			if a.Score == nil {
				return a.Subject, table.Missing, nil
			}
			return a.Subject, tables.Points(1 - *a.Score), stack(s, amounts(a), legend, tables.Points)
		}),
		Legend: slices.DeleteFunc(slices.Clone(legend), func(k key) bool { return !used[k.Name] }),
		Tables: []sheet{folded(tables.Accounts(accounts))},
	}
}

func (b builder) bands() section {
	rows, s := b.Study.Bands(), scaleOver(0, 100)
	var legend []key
	for i, name := range tables.BandNames() {
		legend = append(legend, key{name, fmt.Sprint("band", i)})
	}
	return section{
		ID: "bands", Title: "Score bands", Lead: "The percent of each agent's tasks in each band. The figure is the share in the top one.", Legend: legend,
		Bars: barsByLevel(rows, s, func(row analysis.Banded) (analysis.Subject, string, []bar) {
			tasks := 0
			for _, n := range row.Bands {
				tasks += n
			}
			if tasks == 0 {
				return row.Subject, table.Missing, nil
			}
			var percents []float64
			for _, n := range row.Bands {
				percents = append(percents, 100*float64(n)/float64(tasks))
			}
			show := func(percent any) string { return tables.Percent(percent.(float64) / 100) }
			return row.Subject, show(percents[len(percents)-1]), stack(s, percents, legend, show)
		}),
		Tables: []sheet{folded(tables.Bands(rows))},
	}
}

func (b builder) matrix() section {
	t := tables.Matrix(b.Study.Matrix())
	tinted := sheetOf(t)
	for r, row := range t.Rows {
		for c, cell := range row {
			if value, isScore := cell.(*float64); isScore && value != nil {
				band := 0
				for band < len(analysis.BandEdges) && *value >= analysis.BandEdges[band] {
					band++
				}
				tinted.Rows[r][c].Class = fmt.Sprint("tint band", band)
			}
		}
	}
	return section{ID: "matrix", Title: "Scenarios", Lead: "Each agent's score on each scenario, as a mean over its variants.", Tables: []sheet{tinted}}
}

func titled(title string, t table.Table) sheet {
	t.Title = title
	return sheetOf(t)
}

func (b builder) headToHead() section {
	s := section{ID: "head-to-head", Title: "Head to head", Lead: "The two leaders of each level, paired task by task, and what picking the best agent for each task would give."}
	for i, g := range b.board.Groups[1:] {
		leader := b.board.Groups[i]
		if !g.Ranked() || g.Level != leader.Level || i > 0 && b.board.Groups[i-1].Level == g.Level {
			continue
		}
		comparison, err := b.Study.Compare(leader.Agent, g.Agent)
		if err != nil {
			continue // they have no task in common
		}
		comparison.Levels = slices.DeleteFunc(comparison.Levels, func(d analysis.Duel) bool { return d.Level != g.Level })
		if len(comparison.Levels) > 0 {
			const mostTasks = 3
			s.Tables = append(s.Tables, titled(g.Level+": "+leader.Agent+" against "+g.Agent, tables.Comparison(comparison, mostTasks)))
		}
	}
	s.Tables = append(s.Tables, titled("The best agent on each task", tables.Ensembles(b.Study.Ensembles())))
	return s
}

func (b builder) asking(questions []analysis.Question) section {
	withheld, private := false, b.Study.Private()
	const mostPerScenario = 3
	keep := func(seen map[string]int, scenario string) bool {
		hidden := private[scenario] && !b.Private
		withheld, seen[scenario] = withheld || hidden, seen[scenario]+1
		return !hidden && seen[scenario] <= mostPerScenario
	}
	factsSeen, questionsSeen := map[string]int{}, map[string]int{}
	facts := slices.DeleteFunc(b.Study.MissedFacts(), func(f analysis.MissedFact) bool { return f.Missed == 0 || !keep(factsSeen, f.Scenario) })
	questions = slices.DeleteFunc(questions, func(q analysis.Question) bool { return !keep(questionsSeen, q.Scenario) })
	s := section{
		ID: "questions", Title: "Questions", Lead: "How the agents asked, and what they failed to find out. A question that matches no topic may be vague, or may show a gap in the scenario.",
		Tables: []sheet{
			sheetOf(tables.Askings(b.Study.Askings())),
			titled("The key facts most often missed", tables.MissedFacts(facts)),
			titled("The commonest questions that matched no topic", tables.Unmatched(questions)),
		},
	}
	if withheld {
		s.Lead += " The facts and questions of private scenarios are left out."
	}
	return s
}
