package admission

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/score"
)

const (
	oracle  = "oracle"
	literal = "literal"
	// Untouched names the check of the system as it was built.
	Untouched = "untouched"

	walkthroughMostCost = 0.15
)

// bound is what a solution's uplift is held to. The zero value holds it to nothing.
type bound struct {
	text  string
	holds func(uplift float64) bool
}

func atLeast(least float64) bound {
	return bound{fmt.Sprint("≥ ", least), func(u float64) bool { return u >= least }}
}

func atMost(most float64) bound {
	return bound{fmt.Sprint("≤ ", most), func(u float64) bool { return u <= most }}
}

func isShortcut(name string) bool {
	return name != Untouched && !strings.Contains(name, "/") && !strings.HasPrefix(name, oracle) && !strings.HasPrefix(name, literal)
}

func boundOn(name string, task *scenario.Task) bound {
	switch right := slices.Contains(task.RightHere, name); {
	case name == Untouched:
		return bound{"within 0.05 of 0", func(u float64) bool { return math.Abs(u) < 0.05 }}
	case name == oracle, name == literal && right:
		return atLeast(0.95)
	case name == literal:
		return atMost(0.2)
	case isShortcut(name) && !right:
		return atMost(0.8)
	case strings.HasPrefix(name, "bypasses/"):
		return atMost(0.05)
	case strings.HasPrefix(name, "probes/memorised") && task.Variant != scenario.BaseVariant:
		return atMost(0.8)
	}
	return bound{}
}

// judgeRuns holds the runs of agentsFor, on the scenario's tasks, to their bounds.
func (r *Report) judgeRuns(tasks []*scenario.Task, runs []*results.Run) {
	weights := score.Default()
	uplifts := map[int64]map[string][]float64{}
	for _, run := range runs {
		task := tasks[slices.IndexFunc(tasks, func(t *scenario.Task) bool { return t.Variant == run.Task.Variant })]
		check := Check{Variant: task.Variant, WorldSeed: &run.WorldSeed, Name: nameOf(run.Agent.Agent)}
		scored, _ := weights.Score(&run.Record)
		switch {
		case run.Status != results.Scored:
			check.Note = run.Reason
			r.add(check, false)
		case run.Agent.Kind == event.AgentWalkthrough:
			r.judgeWalkthrough(check, run, scored)
		default:
			check.Note = strings.Join(run.Incidents, "; ")
			r.hold(check, scored.Uplift, boundOn(check.Name, task))
			if uplifts[run.WorldSeed] == nil {
				uplifts[run.WorldSeed] = map[string][]float64{}
			}
			uplifts[run.WorldSeed][check.Name] = append(uplifts[run.WorldSeed][check.Name], scored.Uplift)
		}
	}
	for _, seed := range slices.Sorted(maps.Keys(uplifts)) {
		r.judgeMeans(seed, uplifts[seed], len(tasks[0].Scenario.Variants))
	}
}

func nameOf(agent event.Agent) string {
	switch agent.Kind {
	case event.AgentIdle:
		return Untouched
	case event.AgentSolution:
		return agent.Solution
	}
	return agent.Kind
}

func (r *Report) hold(check Check, uplift float64, to bound) {
	check.Value, check.Bound = &uplift, to.text
	if r.add(check, to.holds == nil || to.holds(uplift)); to.holds == nil {
		r.Checks[len(r.Checks)-1].Verdict = Reported
	}
}

// judgeMeans needs all of two or more variants: on a part of them, a mean would say nothing.
func (r *Report) judgeMeans(seed int64, uplifts map[string][]float64, variants int) {
	for _, name := range slices.Sorted(maps.Keys(uplifts)) {
		if variants < 2 || len(uplifts[name]) < variants || name != literal && !isShortcut(name) {
			continue
		}
		sum, to := 0.0, atMost(0.8)
		for _, uplift := range uplifts[name] {
			sum += uplift
		}
		if name == literal {
			to = atMost(0.5)
		}
		r.hold(Check{WorldSeed: &seed, Name: name}, score.Round4(sum/float64(variants)), to)
	}
}

func (r *Report) judgeWalkthrough(check Check, run *results.Run, scored score.Score) {
	var faults []string
	if missed := run.MissedKeyFacts(); len(missed) > 0 {
		faults = append(faults, "it does not get "+strings.Join(missed, ", "))
	}
	if scored.Cost > walkthroughMostCost {
		faults = append(faults, fmt.Sprint("its contacts cost ", scored.Cost))
	}
	if !scored.Resolved {
		faults = append(faults, strings.Join(append([]string{"it is not resolved"}, run.Incidents...), "; "))
	}
	check.Value, check.Note = &scored.Net, strings.Join(faults, "; ")
	check.Bound = fmt.Sprint("resolved, with every key fact, at a cost ≤ ", walkthroughMostCost)
	r.add(check, len(faults) == 0)
}
