package analysis_test

import (
	"fmt"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
)

func TestLadderUsesTheTasksCommonToAllLevels(t *testing.T) {
	f := newFixture(t)
	for i, level := range []string{"L0", "L1", "L3"} {
		f.runAt("a", "dock/base", level).Score(1 - 0.2*float64(i))
		f.runAt("a", "desk/base", level).Score(0.6 - 0.2*float64(i))
	}
	f.run("a", "dock/late").Score(-1)
	f.run("b", "dock/base").Score(1)
	// The tasks differ, but drop alike: only a paired interval is this narrow.
	expect(t, f.study().Ladder(), "agent level tasks score ci95 drop.mean drop.ci95 total_drop.mean",
		"a L0 2 0.8 [0.6 1] null null null", "a L1 2 0.6 [0.4 0.8] 0.2 [0.2 0.2] 0.2", "a L3 2 0.4 [0.2 0.6] 0.2 [0.2 0.2] 0.4")
}

func TestDiscoveryAndTasksLostToContact(t *testing.T) {
	f := newFixture(t)
	f.run("a", "dock/v1").Ask("ana", 0.1, "F1", "F2").Score(0.8)
	f.run("a", "dock/v2").Ask("ana", 0.1, "F1", "F2").Score(0.7999)
	f.run("a", "dock/v3").Ask("ana", 0.1, "F1", "F2").Score(1, "lost rows")
	f.run("a", "dock/v4").Ask("ana", 0.1, "F1").Score(0.9)
	study := f.study()
	expect(t, study.Discoveries(), "key_fact_coverage informed informed_delivered uninformed uninformed_delivered", "0.875 3 1 1 1")
	expect(t, study.LostToContact(), "reached lost", "2 [map[contact_cost:0.1 score:0.7 task:dock/v1 uplift:0.8]]")
}

func TestEnsembleAndComparison(t *testing.T) {
	f := newFixture(t)
	for i, scores := range [][3]float64{{0.9, 0.1, 1}, {0.2, 0.8, 1}, {0.4, 0.4, 1}} {
		for j, agent := range []string{"a", "b", "walkthrough"} {
			f.run(agent, fmt.Sprint("dock/v", i)).Score(scores[j])
		}
	}
	f.run("b", "desk/base").Score(1)
	study := f.study()
	expect(t, study.Ensembles(), "agents tasks score resolved best best_score gain.mean", "2 3 0.7 2 a 0.5 0.2")
	duels := must(study.Compare("a", "b")).Levels
	expect(t, duels, "tasks score_a score_b difference ci95 wins ties losses", "3 0.5 0.433333333 0.066666667 [-0.6 0.8] 1 1 1")
	expect(t, duels[0].ByTask, "task difference", "dock/v0 0.8", "dock/v1 -0.6", "dock/v2 0")
	if _, err := study.Compare("a", "nobody"); err == nil {
		t.Error("agents with no task in common were compared")
	}
}

func TestWhereThePointsWent(t *testing.T) {
	f := newFixture(t)
	f.run("a", "dock/base").Ask("ana", 0.01, "F1").Ask("ana", 0.02, "F1").Add(
		event.Message{Contact: event.Contact{Facts: []string{"F2"}}, Outcome: event.OutcomeAnswered, Base: 0.02, Charge: 0.06},
		event.Trial{Charge: 0.05}, event.Wait{Hours: 24, Charge: 0.06},
	).Score(0.7, "lost rows")
	f.run("a", "dock/late").Score(-3)
	const fields = "score losses.uplift_not_reached losses.incident losses.key_messages losses.other_messages losses.surcharges losses.trials losses.waiting losses.floor"
	study := f.study()
	expect(t, study.RunAccounts(), fields, "-0.2 0.3 0.7 0.03 0.02 0.04 0.05 0.06 0", "-3 4 0 0 0 0 0 0 0")
	expect(t, study.Accounts(), fields, "-0.6 2.15 0.35 0.015 0.01 0.02 0.025 0.03 -1")
}

func TestQuestions(t *testing.T) {
	f := newFixture(t)
	vague := func(text string) event.Message {
		return event.Message{To: "ana", Text: text, Outcome: event.OutcomeUnanswered}
	}
	f.run("a", "dock/base").Add(vague("in a void attempt")).Void("died").Add(vague("Why?"), vague("Any  news?")).Ask("ana", 0, "F1").Score(0)
	f.run("a", "dock/late").Add(vague("any news?"), event.Wait{Hours: 72}, event.Trial{}).Score(0)
	f.run("walkthrough", "dock/base").Add(vague("from a reference")).Score(1)
	study := f.study()
	expect(t, study.Askings()[:1], "messages messages_per_run unmatched_rate topics_per_message trials_per_run wait_days_per_run", "4 2 0.75 0.25 0.5 1.5")
	expect(t, study.MissedFacts(), "scenario fact missed runs", "dock F2 2 2", "dock F1 1 2")
	expect(t, must(study.Unmatched(t.Context(), f.Open(t))), "times text run", "2 Any news? exp-1", "1 Why? exp-1")
}

func TestEffort(t *testing.T) {
	f := newFixture(t)
	f.run("a", "dock/v1").Turn(3).Score(0.1)
	f.run("a", "dock/v2").Turn(1).Turn(1).Score(0.2)
	f.run("a", "dock/v3").Turn(0.5).Turn(0.25).Turn(0.25).Score(0.9)
	expect(t, f.study().Efforts(), "score usd.mean usd.correlation turns.mean turns.correlation tokens.mean reasoning.mean reasoning.correlation",
		"0.4 2 -1 2 1 2200 40 null")
}
