package research

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/results"
)

type listQuestion struct {
	Question
	Outcome string `query:"outcome" enum:"resolved,unresolved,negative,incident,informed,uninformed,pending,void" doc:"An informed run has every key fact."`
	Text    string `query:"q" maxLength:"200" doc:"Words that the run's id, experiment, agent or task must hold."`
	Sort    string `query:"sort" default:"run" pattern:"^-?(run|agent|task|level|score|uplift|contact_cost|key_fact_coverage|turns|usd)$" doc:"A - in front puts the largest first."`
	Offset  int    `query:"offset" minimum:"0"`
	Limit   int    `query:"limit" minimum:"1" maximum:"500" default:"50"`
}

type runList struct {
	Total int                 `json:"total"`
	Runs  []analysis.RunScore `json:"runs"`
}

type row = *analysis.RunScore

var outcomes = map[string]func(row) bool{
	"":           func(row) bool { return true },
	"resolved":   func(r row) bool { return r.Resolved },
	"unresolved": func(r row) bool { return r.Score != nil && !r.Resolved },
	"negative":   func(r row) bool { return r.Score != nil && *r.Score < 0 },
	"incident":   func(r row) bool { return len(r.Incidents) > 0 },
	"informed":   func(r row) bool { return r.KeyFactCoverage != nil && *r.KeyFactCoverage == 1 },
	"uninformed": func(r row) bool { return r.KeyFactCoverage != nil && *r.KeyFactCoverage < 1 },
	"pending":    func(r row) bool { return r.Status == results.Pending },
	"void":       func(r row) bool { return r.Status == results.Void },
}

// orders compare in a direction of 1 or -1.
var orders = map[string]func(a, b row, direction int) int{
	"run":               by(func(r row) *string { return &r.Run }),
	"agent":             by(func(r row) *string { return &r.Agent }),
	"level":             by(func(r row) *string { return &r.Level }),
	"score":             by(func(r row) *float64 { return r.Score }),
	"uplift":            by(func(r row) *float64 { return r.Uplift }),
	"contact_cost":      by(func(r row) *float64 { return r.ContactCost }),
	"key_fact_coverage": by(func(r row) *float64 { return r.KeyFactCoverage }),
	"turns":             by(func(r row) *int { return r.Turns }),
	"usd":               by(func(r row) *float64 { return r.USD }),
	"task": func(a, b row, direction int) int {
		return direction * cmp.Or(cmp.Compare(a.Scenario, b.Scenario), cmp.Compare(a.Variant, b.Variant))
	},
}

// by puts what has no value last, in either direction.
func by[T cmp.Ordered](value func(row) *T) func(a, b row, direction int) int {
	return func(a, b row, direction int) int {
		switch x, y := value(a), value(b); {
		case x != nil && y != nil:
			return direction * cmp.Compare(*x, *y)
		case x != nil:
			return -1
		case y != nil:
			return 1
		}
		return 0
	}
}

func (s *server) list(ctx context.Context, q *listQuestion) (runList, error) {
	name := fmt.Sprintf("runs %q", []string{q.Outcome, q.Text, q.Sort, fmt.Sprint(q.Offset, q.Limit)})
	return answer(ctx, s, q.Question, name, func(study *analysis.Study) (runList, error) {
		all, words := study.RunScores(), strings.Fields(strings.ToLower(q.Text))
		var kept []row
		for i := range all {
			if r := withoutSpoilers(&all[i]); outcomes[q.Outcome](r) && holdsAll(r, words) {
				kept = append(kept, r)
			}
		}
		key, descending := strings.CutPrefix(q.Sort, "-")
		order, direction := orders[key], 1
		if descending {
			direction = -1
		}
		slices.SortFunc(kept, func(a, b row) int {
			if place := order(a, b, direction); place != 0 {
				return place
			}
			return cmp.Compare(a.Run, b.Run)
		})
		page := runList{Total: len(kept), Runs: []analysis.RunScore{}}
		for _, r := range window(kept, q.Offset, q.Limit) {
			page.Runs = append(page.Runs, *r)
		}
		return page, nil
	})
}

// withoutSpoilers hides the variant of a person who is at work, since its name may say what is wrong.
func withoutSpoilers(r row) row {
	if r.Person && r.Status == results.Pending {
		r.Variant = ""
	}
	return r
}

func holdsAll(r row, words []string) bool {
	if len(words) == 0 {
		return true
	}
	text := strings.ToLower(r.Run + " " + r.Experiment + " " + r.Agent + " " + r.Scenario + "/" + r.Variant)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

func window[T any](items []T, offset, limit int) []T {
	items = items[min(offset, len(items)):]
	return items[:min(limit, len(items))]
}
