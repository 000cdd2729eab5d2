package tables

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fdegym/fdegym/internal/table"
	"github.com/fdegym/fdegym/pkg/analysis"
)

// Scoreboard has one row for each group.
func Scoreboard(board *analysis.Scoreboard) table.Table {
	repriced := len(board.Weights.Changes()) > 0
	overhead := slices.ContainsFunc(board.Groups, func(g analysis.Standing) bool { return g.OverheadUSD > 0 })
	return explained(build(board.Groups, func(g analysis.Standing) [][]cell {
		var by []cell
		for _, name := range board.By {
			by = append(by, plain(name, name, cmp.Or(g.By[name], "(none)"))...)
		}
		change := cmp.Or(g.Change, &analysis.Change{})
		return [][]cell{
			rank(g.Rank), subject(g.Subject), by,
			points("score", "score", g.Score), interval("ci95", g.CI95, g.Units),
			when(repriced, signed("score_change", "change", change.Score), shown("rank_change", "places", change.Rank, places)),
			points("uplift", "uplift", g.Uplift), points("contact_cost", "contact", g.ContactCost),
			plain("tasks", "", g.Tasks), outOf("resolved", "resolved", g.Resolved, g.Tasks),
			plain("negative", "negative", g.Negative), plain("incidents", "incidents", g.Incidents),
			when(board.K > 1, percent("pass_k", fmt.Sprint("pass^", board.K), g.PassK)),
			percent("key_fact_coverage", "", g.KeyFactCoverage), plain("hit_limit", "at limit", g.HitLimit),
			decimal("usd", "USD", g.USD, 2), when(overhead, decimal("overhead_usd", "overhead", g.OverheadUSD, 2)),
			coverage(g.Subject),
		}
	}))
}

func rank(place *int) []cell {
	return shown("rank", "rank", place, func(place any) string { return fmt.Sprint(place) })
}

func places(gained any) string {
	if gained == 0 {
		return "0"
	}
	return fmt.Sprintf("%+d", gained)
}

// Runs has one row for each run.
func Runs(runs []analysis.RunScore) table.Table {
	anyReason := slices.ContainsFunc(runs, func(r analysis.RunScore) bool { return r.Reason != "" })
	return explained(build(runs, func(r analysis.RunScore) [][]cell {
		reasonTitle := ""
		if anyReason {
			reasonTitle = "reason"
		}
		return [][]cell{
			plain("run", "run", r.Run), plain("experiment", "", r.Experiment), plain("agent", "agent", r.Agent),
			plain("", "task", r.Scenario+"/"+r.Variant), plain("scenario", "", r.Scenario), plain("variant", "", r.Variant),
			plain("level", "level", r.Level), plain("repeat", "repeat", r.Repeat), plain("world_seed", "", r.WorldSeed),
			plain("status", "status", string(r.Status)), plain("attempts", "attempts", r.Attempts), plain("kpi", "", r.KPI),
			decimal("uplift", "uplift", r.Uplift, 4), decimal("contact_cost", "contact", r.ContactCost, 4),
			decimal("score", "score", r.Score, 4),
			{{table.Column{Key: "resolved", Title: "resolved", Show: yesOrNo}, r.Resolved}},
			plain("", "incidents", len(r.Incidents)), plain("incidents", "", r.Incidents), plain("facts", "", r.Facts),
			percent("key_fact_coverage", "key facts", r.KeyFactCoverage), plain("turns", "turns", r.Turns),
			decimal("usd", "USD", r.USD, 2), plain("ending", "", r.Ending),
			marks(analysis.Subject{Marks: r.Marks}),
			plain("reason", reasonTitle, r.Reason),
		}
	}))
}

func yesOrNo(value any) string {
	if value.(bool) {
		return "yes"
	}
	return "no"
}
