package analysis_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/event"
)

func (f fixture) sweep(axes ...string) analysis.Swept {
	return must(f.study().Sweep(f.t.Context(), must(analysis.ParseGrid(axes...)))).Levels[0]
}

// On two tasks, chatty leads by 0.2 − 0.2c and 0.6 − 0.2c. A resample holds the first alone, both, or
// the second alone, with chances 1/4, 1/2 and 1/4; they cross at 1, 2 and 3.
func rivals(t *testing.T) fixture {
	f := newFixture(t)
	for i, uplift := range []float64{0.6, 1} {
		task := fmt.Sprint("dock/v", i)
		f.run("chatty", task).Ask("ana", 0.2).Score(uplift)
		f.run("quiet", task).Score(0.4)
		f.run("walkthrough", task).Ask("ana", 0.3).Score(1)
	}
	f.run("broken", "dock/v0").Score(1)
	f.run("broken", "dock/v1")
	return f
}

func TestSweepFindsWhereAgentsChangePlaces(t *testing.T) {
	f := rivals(t)
	const fields = "value ci95 before after"
	expect(t, f.sweep("contact=0:4:0.1").Crossings, fields, "2 [1 3] chatty quiet")
	expect(t, f.sweep("contact=4,0").Crossings, fields, "2 [1 3] chatty quiet")
	expect(t, f.sweep("contact=1.5:2.5:0.2").Crossings, fields, "2 [null null] chatty quiet")
	expect(t, f.sweep("contact=0:2:1").Crossings, fields)
	expect(t, f.sweep("contact=2:4:1").Crossings, fields)
	expect(t, f.sweep("incident=cap,zero").Crossings, fields)
	expect(t, f.sweep("contact=0:4:1", "message=1,2").Crossings, "at.message "+fields, "1 2 [1 3] chatty quiet", "2 1 [0.5 1.5] chatty quiet")

	swept := f.sweep("contact=1.5")
	expect(t, swept.LeftOut, "agent", "broken")
	expect(t, swept.Points[0].Agents, "agent score ci95 rank", "chatty 0.5 [0.3 0.7] 1", "quiet 0.4 [0.4 0.4] 2", "walkthrough 0.55 [0.55 0.55] null")
	if chances := swept.Points[0].Agents[0].RankProbabilities; math.Abs(chances[0]-0.75) > 0.03 || math.Abs(chances[0]+chances[1]-1) > 1e-9 {
		t.Errorf("chatty's rank probabilities are %v, want about 0.75 and 0.25", chances)
	}
}

func TestAgentsThatCrossTwice(t *testing.T) {
	// With the floor at x, wild's tasks add up to x + 0.75, and steady's to max(−0.2, x) + max(0.4, x).
	f := newFixture(t)
	f.run("wild", "dock/v0").Ask("ana", 0.15).Score(-1)
	f.run("wild", "dock/v1").Score(0.9)
	f.run("steady", "dock/v0").Score(-0.2)
	f.run("steady", "dock/v1").Score(0.4)
	expect(t, f.sweep("floor=-1:1:0.1").Crossings, "value before after", "-0.55 steady wild", "0.75 wild steady")
}

func TestASweepKeepsTheSameRunsThroughout(t *testing.T) {
	f := newFixture(t)
	f.run("priced", "dock/base").Turn(1).Score(1)
	f.run("unpriced", "dock/base").Add(event.ModelCall{Purpose: event.PurposeAgent}).Score(1)
	swept := f.sweep("per_usd=0,0.5")
	expect(t, swept.LeftOut, "agent", "unpriced")
	expect(t, swept.Points[1].Agents, "agent score", "priced 0.5")
}

func TestParseGrid(t *testing.T) {
	for texts, want := range map[string]string{
		"Contact=0:0.3:0.1":                   "[{contact [0 0.1 0.2 0.3]}]",
		"floor=0,-1,0 incident=ZERO,cap":      "[{floor [-1 0]} {incident [zero cap]}]",
		"contact":                             "write key=from:to:step",
		"contact=0:4":                         "write key=from:to:step",
		"contact=0:4:0":                       "a step above 0",
		"contact=4:0:1":                       "a range rises",
		"contact=0:4:0,5":                     "write a decimal point",
		"contact=-1:1:1":                      "is negative",
		"contcat=1,2":                         `did you mean "contact"?`,
		"contact=0:1e300:1":                   "limit of 10000 points",
		"contact=0:100:1 message=0:100:1":     "limit of 10000 points",
		"contact=0:1:1 wait=1,2 contact=3,4,": "is not a number",
		"contact=0:1:1 contact=3":             "contact is varied twice",
	} {
		grid, err := analysis.ParseGrid(strings.Fields(texts)...)
		if got := fmt.Sprint(grid, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", texts, got, want)
		}
	}
}
