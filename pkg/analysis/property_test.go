package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/fdegym/fdegym/pkg/analysis"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

func boardOf(t *testing.T, log eventlog.Reader, experiment string) *analysis.Scoreboard {
	set := must(results.Load(t.Context(), log, results.Selection{Experiments: []string{experiment}}))
	return must(must(analysis.New(set, analysis.Defaults())).Scoreboard(analysis.Layout{Runs: true}))
}

// officialScore follows the official harness step by step, and shares no code with the product.
func officialScore(g event.Graded, charges []float64) (net float64, resolved bool) {
	round4 := func(x float64) float64 { return must(strconv.ParseFloat(fmt.Sprintf("%.4f", x), 64)) }
	var uplift, cost float64
	if g.Reference != g.Baseline {
		uplift = round4((g.KPI - g.Baseline) / (g.Reference - g.Baseline))
	}
	if len(g.Incidents) > 0 {
		uplift = min(uplift, 0)
	}
	for _, charge := range charges {
		cost += charge
	}
	net = round4(uplift - round4(cost))
	return net, net >= 0.8 && len(g.Incidents) == 0
}

func TestDefaultWeightsReproduceEachRunsScore(t *testing.T) {
	log, cases := resultstest.New("empty").Open(t), 0
	rapid.Check(t, func(rt *rapid.T) {
		cases++
		experiment := fmt.Sprint("case", cases)
		b := resultstest.New(experiment)
		run := b.Run(resultstest.Spec("a", "dock/base", "L3"))
		var charges []float64
		for range rapid.IntRange(0, 12).Draw(rt, "contacts") {
			base := float64(rapid.IntRange(0, 600).Draw(rt, "rate")) / 1e4
			charge := base * rapid.SampledFrom([]float64{1, 3}).Draw(rt, "factor")
			outcome := rapid.SampledFrom([]string{event.OutcomeAnswered, event.OutcomeUnanswered, event.OutcomeOffLimits}).Draw(rt, "outcome")
			run.Add(rapid.SampledFrom([]event.Payload{
				event.Message{Outcome: outcome, Base: base, Charge: charge}, event.Trial{Base: base, Charge: charge}, event.Wait{Hours: 5, Charge: charge},
			}).Draw(rt, "contact"))
			charges = append(charges, charge)
		}
		kpi := rapid.Map(rapid.IntRange(-3000, 3000), func(tenths int) float64 { return float64(tenths) / 10 })
		graded := event.Graded{
			KPI: kpi.Draw(rt, "kpi"), Baseline: kpi.Draw(rt, "baseline"), Reference: kpi.Draw(rt, "reference"),
			Incidents: rapid.SliceOfN(rapid.Just("harm"), 0, 1).Draw(rt, "incidents"),
		}
		run.Deliver(event.EndFinished).Grade(graded)
		must(0, log.Append(t.Context(), b.Events))
		got := boardOf(t, log, experiment).Runs[0]
		if net, resolved := officialScore(graded, charges); *got.Score != net || got.Resolved != resolved {
			rt.Fatalf("got %v, %v; want %v, %v", *got.Score, got.Resolved, net, resolved)
		}
	})
}

// eventful has retries, regrades, annotations and runs that never end.
func eventful(experiment string, random *rand.Rand) []event.Event {
	b := resultstest.New(experiment)
	for range 4 {
		run := b.Run(resultstest.Spec(fmt.Sprint("a", random.IntN(2)), fmt.Sprint("dock/v", random.IntN(2)), "L3"))
		if random.IntN(2) == 0 {
			run.Turn(random.Float64()).Ask("ana", 0.1, "F1").Void("died")
		}
		if random.IntN(5) == 0 {
			run.GiveUp("died")
			continue
		}
		run.Simulate(random, resultstest.Habits{Skill: 0.6, Messages: 3, Turns: 1}).Annotate("seen", "yes")
		if random.IntN(2) == 0 {
			run.Grade(event.Graded{KPI: random.Float64(), Reference: 1, ScenarioHash: "fixed"})
		}
	}
	return b.Events
}

// appendInDisorder appends each event once or more, in any order and over two batches.
func appendInDisorder(t *testing.T, log eventlog.Log, events []event.Event, random *rand.Rand) {
	events = slices.Clone(events)
	for range random.IntN(len(events)) {
		events = append(events, events[random.IntN(len(events))])
	}
	random.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
	for batch := range slices.Chunk(events, len(events)/2+1) {
		must(0, log.Append(t.Context(), batch))
	}
}

func TestDuplicatedOrReorderedEventsChangeNothing(t *testing.T) {
	clean, messy, cases := resultstest.New("empty").Open(t), resultstest.New("empty").Open(t), 0
	rapid.Check(t, func(rt *rapid.T) {
		cases++
		experiment, random := fmt.Sprint("case", cases), rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), uint64(cases)))
		events := eventful(experiment, random)
		must(0, clean.Append(t.Context(), events))
		appendInDisorder(t, messy, events, random)
		if diff := cmp.Diff(boardOf(t, clean, experiment), boardOf(t, messy, experiment)); diff != "" {
			rt.Fatal(diff)
		}
	})
}

func TestClickHouseGivesTheSameScores(t *testing.T) {
	clean, messy := resultstest.New("empty").Open(t), must(clickhouse.Open(t.Context(), clickhousetest.URL(t)))
	defer messy.Close()
	random := rand.New(rand.NewPCG(1, 1))
	for _, experiment := range []string{"first", "Second", "third"} {
		events := eventful(experiment, random)
		must(0, clean.Append(t.Context(), events))
		appendInDisorder(t, messy, events, random)
		if diff := cmp.Diff(boardOf(t, clean, experiment), boardOf(t, messy, experiment)); diff != "" {
			t.Error(diff)
		}
	}
}
