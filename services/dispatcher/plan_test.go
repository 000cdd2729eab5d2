package dispatcher

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/bus"
	"github.com/fdegym/fdegym/pkg/event"
)

const testLease = 3

var client = event.Source{Experiment: "e", Plan: "p", Producer: "client.p"}

func submission(runs, parallel int) *event.PlanSubmitted {
	return &event.PlanSubmitted{
		Agents: []event.Agent{{Label: "a", Limits: event.Limits{USD: 2}}}, Tasks: []event.PlannedTask{{Levels: []string{"L3"}}},
		WorldSeeds: []int64{0}, Repeats: runs, Parallel: parallel,
	}
}

// bench stands in for the stream around one plan.
type bench struct {
	*testing.T
	*plan
	sequence uint64
}

func newBench(t *testing.T, submitted *event.PlanSubmitted) *bench {
	return &bench{T: t, plan: newPlan(client, submitted, testLease)}
}

func (b *bench) store(source event.Source, n int, payload event.Payload) event.Payload {
	e, err := event.New(source, n, time.Time{}, payload)
	if err == nil {
		payload, err = e.Decode()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.sequence++
	b.apply(bus.Stored{Event: e, Sequence: b.sequence}, payload)
	return payload
}

func worker(producer string, run, attempt int) event.Source {
	return event.Source{Plan: "p", Run: fmt.Sprint("p-", run), Attempt: attempt, Producer: producer}
}

func (b *bench) adapter(run, attempt int, payload event.Payload) {
	b.store(worker(event.Adapter, run, attempt), 1, payload)
}

func (b *bench) grader(run, try int, payload event.Payload) {
	b.store(worker(fmt.Sprint("grader.p-", try), run, 1), 1, payload)
}

// expect takes every decision that is due, and compares them, but for the planning of runs.
func (b *bench) expect(want ...string) {
	b.Helper()
	var got []string
	for next := b.next(); next != nil; next = b.next() {
		line := fmt.Sprintf("%s/%d %s", next.source.Run, next.source.Attempt, next.payload.Kind())
		switch payload := b.store(next.source, next.n, next.payload).(type) {
		case *event.RunPlanned:
			continue
		case *event.RunFinished:
			line = strings.TrimSpace(line + " " + payload.GaveUp)
		case *event.PlanFinished:
			line = payload.Outcome
		}
		got = append(got, line)
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		b.Fatalf("decided %q, want %q", got, want)
	}
}

func TestRunsGoThroughInOrderWithinTheParallelLimit(t *testing.T) {
	b := newBench(t, submission(2, 1))
	b.expect("p-1/1 attempt_dispatched")
	b.adapter(1, 1, event.Delivered{})
	b.expect("p-1/1 attempt_sealed", "p-1/1 grading_requested")
	b.grader(1, 1, event.Graded{})
	b.expect("p-1/1 run_finished", "p-2/1 attempt_dispatched")
	b.adapter(2, 1, event.AttemptFailed{Error: "bad case", Remedy: event.RemedyGiveUp})
	b.expect("p-2/1 attempt_voided", "p-2/1 run_finished bad case", "done")
}

func TestVoidAttemptsAreRetriedThreeTimes(t *testing.T) {
	b, outage := newBench(t, submission(1, 1)), event.AttemptFailed{Error: "503", Remedy: event.RemedyRetry}
	b.expect("p-1/1 attempt_dispatched")
	b.adapter(1, 1, outage)
	b.expect("p-1/1 attempt_voided", "p-1/2 attempt_dispatched")
	b.adapter(1, 2, outage)
	b.expect("p-1/2 attempt_voided", "p-1/3 attempt_dispatched")
	b.adapter(1, 3, outage)
	b.expect("p-1/3 attempt_voided", "p-1/3 run_finished 3 attempts were void; the last: 503", "done")
}

func TestAFailedGradingNeverEarnsANewAttempt(t *testing.T) {
	b := newBench(t, submission(1, 1))
	b.expect("p-1/1 attempt_dispatched")
	b.adapter(1, 1, event.Delivered{})
	b.expect("p-1/1 attempt_sealed", "p-1/1 grading_requested")
	b.grader(1, 1, event.GradingFailed{Error: "NaN"})
	b.expect("p-1/1 grading_requested")
	b.grader(1, 2, event.GradingStarted{})
	for range testLease + 1 {
		b.tick()
	}
	b.expect("p-1/1 grading_requested")
	b.grader(1, 3, event.GradingFailed{Error: "NaN"})
	b.expect("p-1/1 run_finished grading failed: NaN", "done")
}

func TestASilentAdapterIsFenced(t *testing.T) {
	b, beat := newBench(t, submission(1, 1)), bus.Beat{Source: worker(event.Adapter, 1, 1), SpentUSD: 0.5}
	b.expect("p-1/1 attempt_dispatched")
	pass := func(ticks int) {
		for range ticks {
			b.tick()
		}
	}
	pass(10 * testLease)
	b.expect() // a job in the queue has no lease

	b.adapter(1, 1, event.AttemptStarted{})
	if pass(testLease); !b.beat(beat) {
		t.Fatal("fenced within its lease")
	}
	pass(testLease)
	b.expect()
	pass(1)
	b.expect("p-1/1 attempt_voided", "p-1/2 attempt_dispatched")

	b.adapter(1, 1, event.Delivered{})
	if b.expect(); b.beat(beat) || b.spentUSD != 0.5 {
		t.Fatalf("the replaced attempt goes on, or its spend of %v is wrong", b.spentUSD)
	}
}

func TestCancelVoidsWorkButGradesDeliveries(t *testing.T) {
	b := newBench(t, submission(3, 2))
	b.expect("p-1/1 attempt_dispatched", "p-2/1 attempt_dispatched")
	b.adapter(2, 1, event.Delivered{})
	b.store(client, 2, event.PlanCancelled{})
	b.expect("p-1/1 attempt_voided", "p-2/1 attempt_sealed", "p-2/1 grading_requested")
	b.grader(2, 1, event.Graded{})
	b.expect("p-2/1 run_finished", "cancelled")
}

func TestAWrongKeyHaltsThePlan(t *testing.T) {
	b := newBench(t, submission(3, 2))
	b.expect("p-1/1 attempt_dispatched", "p-2/1 attempt_dispatched")
	b.adapter(1, 1, event.AttemptFailed{Remedy: event.RemedyHalt})
	b.expect("p-1/1 attempt_voided", "p-2/1 attempt_voided", "halted")
}

func TestTheBudgetKeepsEachLimitInReserve(t *testing.T) {
	submitted := submission(4, 4)
	submitted.BudgetUSD = 5
	b := newBench(t, submitted)
	b.expect("p-1/1 attempt_dispatched", "p-2/1 attempt_dispatched")
	finish := func(run int, then ...string) {
		b.adapter(run, 1, event.Delivered{SpentUSD: 2})
		id := fmt.Sprintf("p-%d/1 ", run)
		b.expect(id+"attempt_sealed", id+"grading_requested")
		b.grader(run, 1, event.Graded{})
		b.expect(append([]string{id + "run_finished"}, then...)...)
	}
	finish(1)
	finish(2, "p-3/1 attempt_dispatched")
	finish(3, "budget")
}

func TestAResumeRepeatsOnlyWhatDidNotDeliver(t *testing.T) {
	seal := &event.AttemptSealed{}
	b := newBench(t, &event.PlanSubmitted{Parallel: 9, Continues: []event.Unfinished{
		{Run: "o-1", Planned: true, Attempts: 1, Seal: seal},
		{Run: "o-2", Planned: true, Attempts: 2, Seal: seal, Open: true},
		{Run: "o-3", Planned: true, Attempts: 1, Open: true},
		{Run: "o-4"},
	}})
	b.expect("o-1/1 grading_requested", "o-2/2 attempt_sealed", "o-2/2 grading_requested",
		"o-3/1 attempt_voided", "o-3/2 attempt_dispatched", "o-4/1 attempt_dispatched")
}

func TestACrowdedStreamPutsOffNewAttemptsButNotGradings(t *testing.T) {
	b := newBench(t, submission(2, 1))
	b.expect("p-1/1 attempt_dispatched")
	b.held = true
	b.adapter(1, 1, event.Delivered{})
	b.expect("p-1/1 attempt_sealed", "p-1/1 grading_requested")
	b.grader(1, 1, event.Graded{})
	b.expect("p-1/1 run_finished")
	b.held = false
	b.expect("p-2/1 attempt_dispatched")
}
