package planner

import (
	"context"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/scenario"
)

func (h *History) continuation() *Plan {
	p := newPlan(h.Experiment)
	p.earlier, p.Parallel = h.log, Defaults().Parallel
	if h.left > 0 {
		p.warn("runs that an outside agent is still working on are left to it (%d)", h.left)
	}
	return p
}

// Resume plans what the experiment still lacks, as it was frozen. Only attempts that did not
// deliver are made again.
func (h *History) Resume(ctx context.Context) (*Plan, error) {
	p := h.continuation()
	for _, past := range h.Plans {
		if past.Size() > 0 || past.SpentUSD > 0 {
			p.Parallel, p.BudgetUSD = past.Parallel, past.BudgetUSD
		}
	}
	for _, r := range h.sortedRuns() {
		left := r.Unfinished
		left.Open = r.ended < r.Attempts
		if seal, delivered := r.delivered[r.Attempts]; left.Open && delivered {
			left.Seal = &seal
		}
		switch {
		case r.graded:
		case r.Seal != nil && r.gaveUp == r.Attempts:
			p.warn("runs whose grading kept failing are left as they are; regrade takes them up")
		case r.Spec.Agent.Kind == event.AgentOutside && left.Seal == nil:
			p.warn("runs of an outside agent that did not deliver cannot be resumed")
		default:
			p.Continues = append(p.Continues, left)
		}
	}
	set, err := results.Load(ctx, h.log, results.Selection{Experiments: []string{h.Experiment}})
	if err != nil {
		return nil, err
	}
	for _, run := range set.Runs {
		p.SpentUSD += run.Spend.USD + run.Spend.OverheadUSD
	}
	return p, nil
}

// Regrade plans a new grading of every delivery, by the catalog's scenarios. A delivery whose task
// the catalog lacks is graded by the scenario that it was made for.
func (h *History) Regrade(catalog *scenario.Catalog) (*Plan, error) {
	p := h.continuation()
	refs, loaded := newTaskRefs(p, catalog), map[string][]*scenario.Task{}
	for _, r := range h.sortedRuns() {
		if r.Seal == nil || r.Seal.Delivery.Base == "" {
			p.warn("runs with no stored delivery are left as they are")
			continue
		}
		left, id := r.Unfinished, r.Spec.Task.Scenario
		var err error
		if loaded[id] == nil && slices.Contains(catalog.IDs(), id) {
			loaded[id], err = catalog.Select([]string{id})
		}
		if at := slices.IndexFunc(loaded[id], func(t *scenario.Task) bool { return t.Variant == r.Spec.Task.Variant }); at >= 0 {
			left.Spec.Task, err = refs.of(loaded[id][at])
		} else {
			p.warn("%s is not among the scenarios given, so the grader stored with its runs is used", r.Spec.Task.Name())
		}
		if err != nil {
			return nil, err
		}
		p.Continues = append(p.Continues, left)
	}
	return p, nil
}
