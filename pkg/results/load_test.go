package results_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/results"
	"github.com/fdegym/fdegym/pkg/results/resultstest"
	"github.com/fdegym/fdegym/pkg/score"
)

var spec = resultstest.Spec("alice", "dock/base", "L3")

func load(t *testing.T, log eventlog.Reader, selection results.Selection) []*results.Run {
	t.Helper()
	set, err := results.Load(t.Context(), log, selection)
	if err != nil {
		t.Fatal(err)
	}
	return set.Runs
}

func only(t *testing.T, b *resultstest.Builder) *results.Run {
	t.Helper()
	runs := load(t, b.Open(t), results.Selection{})
	if len(runs) != 1 {
		t.Fatalf("%d runs", len(runs))
	}
	return runs[0]
}

func drop(b *resultstest.Builder, kind event.Kind) {
	i := slices.IndexFunc(b.Events, func(e event.Event) bool { return e.Kind == kind })
	b.Events = slices.Delete(b.Events, i, i+1)
}

func TestAScoredRun(t *testing.T) {
	b := resultstest.New("exp")
	b.Run(spec).Turn(0.25).Ask("ana", 0.01, "F1", "F9").Ask("ana", 0.02, "F1").Ask("bo", 0.03).Add(
		event.Message{To: "bo", Outcome: event.OutcomeUnanswered, Topics: []string{"rules:gated"}, Base: 0.03, Charge: 0.03},
		event.Message{To: "cy", Outcome: event.OutcomeGone},
		event.InboxRead{Contact: event.Contact{Facts: []string{"F3"}}}, event.Incident{Text: "sent a real refund"},
	).Deliver(event.EndMaxTurns).Grade(event.Graded{KPI: 7, Baseline: 1, Reference: 9, Incidents: []string{"lost rows"}, SpentUSD: 0.5}).
		Annotate("checked", "no").Annotate("checked", "yes")
	run := only(t, b)
	if diff := cmp.Diff(score.Record{
		Scenario: "dock", KPI: 7, Baseline: 1, Reference: 9, Incident: true, USD: new(0.25), Turns: new(1),
		Contacts: []score.Contact{
			{Person: "ana", Base: 0.01, Topics: 1, WonKeyFact: true}, {Person: "ana", Base: 0.02, Topics: 1},
			{Kind: score.Unanswered, Person: "bo", Base: 0.03}, {Kind: score.Unanswered, Person: "bo", Base: 0.03},
		},
	}, run.Record); diff != "" {
		t.Error(diff)
	}
	coverage, _ := run.KeyFactCoverage()
	label, _ := run.Label("checked")
	got := fmt.Sprintln(run.Status, run.Facts, coverage, run.Unmatched, run.Incidents, run.HitLimit(), run.Spend, run.Tokens, run.Sandbox, run.Router, label)
	if want := "scored [F1 F9 F3] 0.5 1 [sent a real refund lost rows] true {0.25 false 0.5} {1000 100 40} bwrap regex yes\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestStatus(t *testing.T) {
	for _, c := range []struct {
		name  string
		build func(*resultstest.Builder, *resultstest.Run)
		want  string
	}{
		{"planned", func(*resultstest.Builder, *resultstest.Run) {}, "pending 0 not started"},
		{"at work", func(_ *resultstest.Builder, r *resultstest.Run) { r.Ask("ana", 0.1) }, "pending 1 not delivered"},
		{"between attempts", func(_ *resultstest.Builder, r *resultstest.Run) { r.Void("503") }, "pending 1 not delivered"},
		{"given up", func(_ *resultstest.Builder, r *resultstest.Run) { r.Void("503").Void("503").GiveUp("503") }, "void 2 503"},
		{"resumed", func(_ *resultstest.Builder, r *resultstest.Run) { r.Void("503").GiveUp("503").Turn(0) }, "pending 2 not delivered"},
		{"sealed", func(_ *resultstest.Builder, r *resultstest.Run) { r.Deliver(event.EndFinished) }, "pending 1 not graded"},
		{"grader crashed", func(_ *resultstest.Builder, r *resultstest.Run) {
			r.Deliver(event.EndFinished).Grade(event.GradingFailed{Error: "NaN"}).GiveUp("grading failed: NaN")
		}, "void 1 grading failed: NaN"},
		{"regraded after a crash", func(_ *resultstest.Builder, r *resultstest.Run) {
			r.Deliver(event.EndFinished).GiveUp("grading failed").Grade(event.Graded{Reference: 1})
		}, "scored 1 "},
		{"regrade failed", func(_ *resultstest.Builder, r *resultstest.Run) { r.Score(1).GiveUp("grading failed") }, "scored 1 "},
		{"message lost", func(b *resultstest.Builder, r *resultstest.Run) {
			r.Ask("ana", 0.1).Score(1)
			drop(b, event.KindMessage)
		}, "pending 1 the log lacks 1 of its events"},
		{"tool call lost, and a late event makes up the number", func(b *resultstest.Builder, r *resultstest.Run) {
			r.Turn(0).Score(1).Emit(event.Adapter, event.Notice{})
			drop(b, event.KindToolCall)
		}, "pending 1 the log lacks 1 of its events"},
		{"late event lost", func(b *resultstest.Builder, r *resultstest.Run) {
			r.Score(1).Add(event.Notice{}, event.Notice{})
			drop(b, event.KindNotice)
		}, "scored 1 "},
		{"message damaged", func(b *resultstest.Builder, r *resultstest.Run) {
			r.Ask("ana", 0.1)
			b.Events[len(b.Events)-1].Data = []byte(`{"charge":"x"}`)
			r.Score(1)
		}, "pending 1 event exp-1/1/stakeholder/1 (message) cannot be read; see fdegym verify"},
		{"newer schema", func(b *resultstest.Builder, r *resultstest.Run) {
			r.Ask("ana", 0.1)
			b.Events[len(b.Events)-1].V++
			r.Score(1)
		}, "pending 1 event exp-1/1/stakeholder/1 needs a newer fdegym"},
	} {
		b := resultstest.New("exp")
		c.build(b, b.Run(spec))
		run := only(t, b)
		if got := fmt.Sprint(run.Status, " ", run.Attempts, " ", run.Reason); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		if run.Status != results.Scored && len(run.Record.Contacts) > 0 {
			t.Errorf("%s: a run with no score has contacts", c.name)
		}
	}
}

func TestSpendCoversAllAttemptsAndContactOnlyTheSealedEvents(t *testing.T) {
	b := resultstest.New("exp")
	r := b.Run(spec).Turn(1).Ask("ana", 0.1, "F1").Ask("ana", 0.1, "F2").Add(event.Incident{Text: "early"}).Void("worker died")
	r.Emit(event.Adapter, event.ModelCall{Purpose: event.PurposeAgent, Usage: event.Usage{USD: new(0.5)}})
	r.Turn(0.25).Ask("ana", 0.03).Score(1).Ask("ana", 0.7, "F1").Add(event.Incident{Text: "late"})
	run := only(t, b)
	if got := fmt.Sprint(run.Spend.USD, *run.Record.USD, len(run.Record.Contacts), run.Record.Contacts[0].Base, run.Facts, run.Incidents); got != "1.75 0.25 1 0.03 [] []" {
		t.Errorf("got %s", got)
	}
}

func TestUnpricedCallsMakeSpendUnknown(t *testing.T) {
	unpriced := event.ModelCall{Purpose: event.PurposeAgent, Usage: event.Usage{PromptTokens: 10}}
	b := resultstest.New("exp")
	b.Run(spec).Add(unpriced).Score(1)
	b.Run(spec).Add(unpriced).Void("died").Score(1)
	b.Run(spec).Add(event.ModelCall{Purpose: event.PurposeAgent, Error: "503"}).Void("503").Score(1)
	for i, run := range load(t, b.Open(t), results.Selection{}) {
		if run.Spend.Unknown != (i < 2) {
			t.Errorf("%s: %+v", run.ID, run.Spend)
		}
	}
}

func TestRunsThatOnlyThePlanKnowsArePending(t *testing.T) {
	b := resultstest.NewPlan("exp", event.PlanSubmitted{
		Agents: []event.Agent{spec.Agent}, Tasks: []event.PlannedTask{{Task: spec.Task, Levels: []string{"L3"}}}, WorldSeeds: []int64{0}, Repeats: 3,
	})
	b.Run(spec).Score(1)
	log := b.Open(t)
	runs := load(t, log, results.Selection{})
	if len(runs) != 3 || runs[0].Status != results.Scored || runs[2].Status != results.Pending || runs[2].Agent != runs[0].Agent {
		t.Errorf("got %d runs, the last %+v", len(runs), runs[len(runs)-1])
	}
	if runs := load(t, log, results.Selection{Runs: []string{"exp-1"}}); len(runs) != 1 {
		t.Errorf("selecting one run gave %d", len(runs))
	}
}

func TestChoiceOfGrades(t *testing.T) {
	b := resultstest.New("exp")
	b.Run(spec).Score(0.1, "false alarm").Grade(event.Graded{KPI: 2, ScenarioHash: "beef01"}).Grade(event.Graded{KPI: 3, ScenarioHash: "cafe02"})
	b.Run(spec).Score(0.2)
	b.Run(resultstest.Spec("alice", "desk/base", "L3")).Score(0.3)
	log := b.Open(t)
	for grades, want := range map[string]string{
		"": "110 true, 120 false, 130 false", "latest": "3 false, 120 false, 130 false", "BEEF": "2 false, not graded by beef01, 130 false",
	} {
		var got []string
		for _, run := range load(t, log, results.Selection{Grades: grades}) {
			if run.Status == results.Scored {
				got = append(got, fmt.Sprint(run.Record.KPI, run.Record.Incident))
			} else {
				got = append(got, run.Reason)
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q", grades, got)
		}
	}
	for _, grades := range []string{"newest", "be", "beef,cafe"} {
		if _, err := results.Load(t.Context(), log, results.Selection{Grades: grades}); !errors.Is(err, results.ErrGrades) {
			t.Errorf("%q: got %v", grades, err)
		}
	}
}

// watched is a log that grows after its first read, and that must not be asked for anything large.
type watched struct {
	eventlog.Log
	t    *testing.T
	grow func()
}

func (w *watched) Blob(context.Context, string) ([]byte, error) {
	w.t.Error("a blob was read")
	return nil, eventlog.ErrNoBlob
}

func (w *watched) Events(ctx context.Context, filter eventlog.Filter) iter.Seq2[event.Event, error] {
	if len(filter.Kinds) == 0 || slices.Contains(filter.Kinds, event.KindToolCall) || slices.Contains(filter.Kinds, event.KindModelCall) {
		w.t.Errorf("calls were read: %v", filter.Kinds)
	}
	return func(yield func(event.Event, error) bool) {
		w.Log.Events(ctx, filter)(func(e event.Event, err error) bool {
			w.grow()
			return yield(e, err)
		})
	}
}

func TestHugeTextsCountWithoutBeingRead(t *testing.T) {
	huge := strings.Repeat("x", 2*event.MaxDataBytes)
	b := resultstest.New("exp")
	b.Run(spec).Turn(1).Add(event.Message{Text: huge, Outcome: event.OutcomeAnswered, Base: 0.1, Charge: 0.1}).Score(1, huge)
	run := load(t, &watched{b.Open(t), t, func() {}}, results.Selection{})[0]
	if run.Status != results.Scored || !run.Record.Incident || run.Record.Contacts[0].Base != 0.1 {
		t.Errorf("got %s, %+v", run.Status, run.Record)
	}
}

func TestAnEventThatArrivesDuringALoadCannotMakeARunCheap(t *testing.T) {
	b := resultstest.New("exp")
	b.Run(spec).Ask("ana", 0.1).Score(1)
	all := slices.Clone(b.Events)
	drop(b, event.KindMessage)
	log := b.Open(t)
	run := load(t, &watched{log, t, func() {
		if err := log.Append(t.Context(), all); err != nil {
			t.Error(err)
		}
	}}, results.Selection{})[0]
	if run.Status != results.Pending {
		t.Errorf("the run is %s with %d contacts", run.Status, len(run.Record.Contacts))
	}
}
