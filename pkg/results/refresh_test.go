package results_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
)

func TestARefreshedSetIsTheOneThatALoadGives(t *testing.T) {
	b := resultstest.New("first")
	b.Run(resultstest.Spec("ann", "dock/base", "L3")).Score(1)
	pending := b.Run(resultstest.Spec("bob", "dock/base", "L3"))
	log := b.Open(t)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	watcher, err := log.Watch(t.Context())
	check(err)
	set, err := results.Load(t.Context(), log, results.Selection{})
	check(err)

	hotter := resultstest.Spec("ann", "dock/base", "L3")
	hotter.Agent.Sampling.Temperature = new(1.0)
	for _, step := range []struct {
		name string
		grow func() *resultstest.Builder
	}{
		{"a run is graded", func() *resultstest.Builder { pending.Ask("ops", 0.1, "F1").Score(0.5); return b }},
		{"a label gains a configuration", func() *resultstest.Builder { b.Run(hotter).Score(0); return b }},
		{"a plan has no run yet", func() *resultstest.Builder {
			return resultstest.NewPlan("a-second", event.PlanSubmitted{
				Agents: []event.Agent{hotter.Agent}, Tasks: []event.PlannedTask{{Task: hotter.Task, Levels: []string{"L0"}}}, WorldSeeds: []int64{0}, Repeats: 2,
			})
		}},
	} {
		earlier, name := set.Runs[0], set.Runs[0].Agent.Name
		step.grow().Fill(t, log)
		changed, err := watcher.Changed(t.Context())
		check(err)
		set, err = results.Refresh(t.Context(), log, set, changed)
		check(err)
		loaded, err := results.Load(t.Context(), log, results.Selection{})
		check(err)
		if diff := cmp.Diff(loaded, set, cmpopts.IgnoreUnexported(results.Run{})); diff != "" || earlier.Agent.Name != name {
			t.Fatalf("after %s, the earlier set's %s is %s, and (-loaded +refreshed):\n%s", step.name, name, earlier.Agent.Name, diff)
		}
	}
}
