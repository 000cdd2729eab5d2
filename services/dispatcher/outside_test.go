package dispatcher

import (
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
)

func outsideBench(t *testing.T) *bench {
	submitted := submission(1, 1)
	submitted.Agents[0].Kind = event.AgentOutside
	b := newBench(t, submitted)
	b.expect("p-1/1 attempt_dispatched")
	return b
}

func TestAnOutsideAgentGetsNoSecondAttempt(t *testing.T) {
	b := outsideBench(t)
	b.adapter(1, 1, event.AttemptFailed{Error: "503", Remedy: event.RemedyRetry})
	b.expect("p-1/1 attempt_voided", "p-1/1 run_finished 503", "done")
}

func TestAnOutsideRunCanBeCancelledOnlyBeforeItBegins(t *testing.T) {
	queued := outsideBench(t)
	queued.store(client, 2, event.PlanCancelled{})
	queued.expect("p-1/1 attempt_voided", "p-1/1 run_finished the experiment was cancelled", "done")

	begun := outsideBench(t)
	begun.adapter(1, 1, event.AttemptStarted{})
	begun.store(client, 2, event.PlanCancelled{})
	begun.expect()
	begun.adapter(1, 1, event.Delivered{})
	begun.expect("p-1/1 attempt_sealed", "p-1/1 grading_requested")
}
