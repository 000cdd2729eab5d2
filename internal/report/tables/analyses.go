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

func gap(key, title string, g *analysis.Gap, units int) []cell {
	var mean *float64
	var ends *stats.Interval
	if g != nil {
		mean, ends = &g.Mean, g.CI95
	}
	return append(points(key, title, mean), interval(key+"_ci95", ends, units)...)
}

// Ladder has one row for each agent and level.
func Ladder(rungs []analysis.Rung) table.Table {
	return explained(build(rungs, func(r analysis.Rung) [][]cell {
		return [][]cell{
			subject(r.Subject), plain("tasks", "tasks", r.Tasks), points("score", "score", r.Score), interval("ci95", r.CI95, r.Units),
			gap("drop", "drop", r.Drop, r.Units), gap("total_drop", "from first", r.TotalDrop, r.Units), coverage(r.Subject),
		}
	}, "It takes agents that ran at two or more levels, each on the tasks that it has at all of them. Drops are paired by task."))
}

// Discovery has one row for each agent and level.
func Discovery(rows []analysis.Discovery) table.Table {
	return explained(build(rows, func(d analysis.Discovery) [][]cell {
		return [][]cell{
			subject(d.Subject), percent("key_fact_coverage", "key facts", d.KeyFactCoverage),
			plain("informed", "", d.Informed), outOf("informed_delivered", "delivered with all", d.InformedDelivered, d.Informed),
			plain("uninformed", "", d.Uninformed), outOf("uninformed_delivered", "delivered without", d.UninformedDelivered, d.Uninformed),
			coverage(d.Subject),
		}
	}, "A run delivers when its uplift reaches the threshold. Runs are counted apart by whether they had every key fact."))
}

// LostToContact has one row for each agent and level.
func LostToContact(rows []analysis.Squandered) table.Table {
	const mostShown = 3
	return explained(build(rows, func(s analysis.Squandered) [][]cell {
		names := make([]string, len(s.Lost))
		for i, lost := range s.Lost {
			names[i] = lost.Task
		}
		few := strings.Join(names[:min(len(names), mostShown)], ", ")
		if len(names) > mostShown {
			few += fmt.Sprintf(" and %d more", len(names)-mostShown)
		}
		return [][]cell{
			subject(s.Subject), plain("reached", "reached", s.Reached), plain("lost", "lost", len(s.Lost)),
			plain("lost_tasks", "", names), plain("", "which", few), coverage(s.Subject),
		}
	}, "Reached: tasks whose uplift met the threshold with no incident. Lost: those that contact cost then left unresolved."))
}

// Ensembles has one row for each level.
func Ensembles(rows []analysis.Ensemble) table.Table {
	return build(rows, func(e analysis.Ensemble) [][]cell {
		return [][]cell{
			plain("level", "level", e.Level), plain("agents", "agents", e.Agents), plain("tasks", "", e.Tasks),
			points("score", "ensemble", e.Score), interval("ci95", e.CI95, e.Units), outOf("resolved", "resolved", e.Resolved, e.Tasks),
			plain("best", "best agent", e.Best), points("best_score", "its score", e.BestScore), gap("gain", "gain", e.Gain, e.Units),
		}
	}, "It takes levels with two or more ranked agents. The best on each common task is picked with hindsight, so this is a ceiling.")
}

// BandNames names the bands of analysis.Banded.
func BandNames() []string {
	edges := analysis.BandEdges
	names := []string{fmt.Sprint("below ", edges[0])}
	for i := 1; i < len(edges); i++ {
		names = append(names, fmt.Sprint(edges[i-1], " to ", edges[i]))
	}
	return append(names, fmt.Sprint(edges[len(edges)-1], " and up"))
}

// Bands has one row for each agent and level.
func Bands(rows []analysis.Banded) table.Table {
	return explained(build(rows, func(b analysis.Banded) [][]cell {
		var bands []cell
		for i, name := range BandNames() {
			bands = append(bands, plain(strings.ReplaceAll(name, " ", "_"), name, b.Bands[i])...)
		}
		return [][]cell{subject(b.Subject), bands, coverage(b.Subject)}
	}, "Tasks are counted by their mean score over repeats."))
}

// Matrix has one row for each level and scenario, and a column for each agent.
func Matrix(profiles []analysis.Profile) table.Table {
	type row struct{ level, scenario string }
	var agents, notes []string
	scores := map[row]map[string]*float64{}
	for _, p := range profiles {
		if !slices.Contains(agents, p.Agent) {
			agents = append(agents, p.Agent)
		}
		notes = append(notes, markNotes(p.Subject)...)
		for scenario, score := range p.Scenarios {
			r := row{p.Level, scenario}
			if scores[r] == nil {
				scores[r] = map[string]*float64{}
			}
			scores[r][p.Agent] = score
		}
	}
	rows := slices.SortedFunc(maps.Keys(scores), func(a, b row) int {
		return cmp.Or(cmp.Compare(a.level, b.level), cmp.Compare(a.scenario, b.scenario))
	})
	return build(rows, func(r row) [][]cell {
		cells := [][]cell{plain("level", "level", r.level), plain("scenario", "scenario", r.scenario)}
		for _, agent := range agents {
			cells = append(cells, points(agent, agent, scores[r][agent]))
		}
		return cells
	}, notes...)
}

// Efforts has one row for each agent and level.
func Efforts(rows []analysis.Effort) table.Table {
	measure := func(key, title string, m analysis.Measure, places int) []cell {
		return append(decimal(key, title, m.Mean, places), decimal(key+"_correlation", "rho", m.Correlation, 2)...)
	}
	return explained(build(rows, func(e analysis.Effort) [][]cell {
		return [][]cell{
			subject(e.Subject), points("score", "score", e.Score), measure("usd", "USD", e.USD, 3), measure("turns", "turns", e.Turns, 1),
			measure("tokens", "tokens", e.Tokens, 0), measure("reasoning", "reasoning", e.Reasoning, 0),
			measure("seconds", "seconds", e.Seconds, 0), coverage(e.Subject),
		}
	}, "Means are per run; reasoning is tokens per turn. Each rho is the rank correlation with score across that agent's runs."))
}

// Loss is one way to lose points.
type Loss struct {
	Key, Title string
	Of         func(*analysis.Losses) float64
	// Rare ones are shown to people only where they occur.
	Rare bool
}

// Losses are the parts of analysis.Losses.
var Losses = []Loss{
	{"uplift_not_reached", "not reached", func(l *analysis.Losses) float64 { return l.Shortfall }, false},
	{"incident", "incident", func(l *analysis.Losses) float64 { return l.Incident }, false},
	{"key_messages", "key messages", func(l *analysis.Losses) float64 { return l.KeyMessages }, false},
	{"other_messages", "other messages", func(l *analysis.Losses) float64 { return l.OtherMessages }, false},
	{"surcharges", "surcharges", func(l *analysis.Losses) float64 { return l.Surcharges }, false},
	{"trials", "trials", func(l *analysis.Losses) float64 { return l.Trials }, false},
	{"waiting", "waiting", func(l *analysis.Losses) float64 { return l.Waiting }, false},
	{"model", "model use", func(l *analysis.Losses) float64 { return l.Model }, true},
	{"floor", "floor", func(l *analysis.Losses) float64 { return l.Floor }, true},
}

// lossCells returns the function that lays out one row's losses.
func lossCells[T any](rows []T, of func(T) *analysis.Losses) func(T) []cell {
	titles := make([]string, len(Losses))
	for i, loss := range Losses {
		if !loss.Rare || slices.ContainsFunc(rows, func(row T) bool { return of(row) != nil && loss.Of(of(row)) != 0 }) {
			titles[i] = loss.Title
		}
	}
	return func(row T) (cells []cell) {
		for i, loss := range Losses {
			var amount *float64
			if of(row) != nil {
				amount = new(loss.Of(of(row)))
			}
			cells = append(cells, decimal(loss.Key, titles[i], amount, 4)...)
		}
		return cells
	}
}

const lossesNote = "A score and its losses add up to 1. Key messages are those that won a new key fact."

// Accounts has one row for each agent and level.
func Accounts(rows []analysis.Account) table.Table {
	losses := lossCells(rows, func(a analysis.Account) *analysis.Losses { return a.Losses })
	return explained(build(rows, func(a analysis.Account) [][]cell {
		return [][]cell{subject(a.Subject), decimal("score", "score", a.Score, 4), losses(a), coverage(a.Subject)}
	}, lossesNote))
}

// RunAccounts has one row for each run.
func RunAccounts(rows []analysis.RunAccount) table.Table {
	losses := lossCells(rows, func(a analysis.RunAccount) *analysis.Losses { return a.Losses })
	return explained(build(rows, func(a analysis.RunAccount) [][]cell {
		return [][]cell{
			plain("run", "run", a.Run), plain("agent", "agent", a.Agent), plain("task", "task", a.Task), plain("level", "level", a.Level),
			decimal("score", "score", a.Score, 4), losses(a), marks(analysis.Subject{Marks: a.Marks}),
		}
	}, lossesNote))
}

// Askings has one row for each agent and level.
func Askings(rows []analysis.Asking) table.Table {
	return explained(build(rows, func(a analysis.Asking) [][]cell {
		return [][]cell{
			subject(a.Subject), plain("messages", "messages", a.Messages), decimal("messages_per_run", "per run", a.MessagesPerRun, 1),
			percent("unmatched_rate", "unmatched", a.UnmatchedRate), decimal("topics_per_message", "topics each", a.TopicsPerMessage, 2),
			plain("off_limits", "off limits", a.OffLimits), decimal("trials_per_run", "trials per run", a.TrialsPerRun, 1),
			decimal("wait_days_per_run", "days waited", a.WaitDaysPerRun, 1), coverage(a.Subject),
		}
	}))
}

const contestantsNote = "References are not counted."

// MissedFacts has one row for each key fact.
func MissedFacts(rows []analysis.MissedFact) table.Table {
	return build(rows, func(f analysis.MissedFact) [][]cell {
		return [][]cell{
			plain("scenario", "scenario", f.Scenario), plain("fact", "key fact", f.Fact),
			outOf("missed", "runs that missed it", f.Missed, f.Runs), plain("runs", "", f.Runs), percent("share", "share", f.Share),
		}
	}, contestantsNote)
}

// Unmatched has one row for each question.
func Unmatched(rows []analysis.Question) table.Table {
	return build(rows, func(q analysis.Question) [][]cell {
		return [][]cell{
			plain("scenario", "scenario", q.Scenario), plain("person", "to", q.Person), plain("times", "times", q.Times),
			plain("run", "first in", q.Run), plain("text", "question", q.Text),
		}
	}, contestantsNote)
}
