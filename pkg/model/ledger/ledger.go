// Package ledger keeps the account of one agent's model use: it records each call, and says when
// a limit is reached.
package ledger

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/model"
)

// Attempt is the trace and the clock of the attempt that the agent works in.
type Attempt interface {
	Record(ctx context.Context, at time.Time, payload event.Payload) error
	Elapsed() time.Duration
	Excuse() (resume func())
}

// Ledger is the account of one attempt. Only AwaitTimeUp may run beside its other methods.
type Ledger struct {
	attempt Attempt
	config  event.Agent
	turns   int
	usd     float64
	// unpriced says that some reply had no price, so that usd is only a part of the spend.
	unpriced bool
	// wasted is the time of tries that the provider failed, which no clock could stop for in advance.
	wasted atomic.Int64
}

// New opens the account of an agent that has made no call yet.
func New(attempt Attempt, config event.Agent) *Ledger {
	return &Ledger{attempt: attempt, config: config}
}

// Limit returns the ending for the limit that forbids another turn, or "".
func (l *Ledger) Limit() string {
	// The margin keeps the error of adding floats from buying a turn.
	const margin = 1e-9
	switch limits := l.config.Limits; {
	case limits.Turns > 0 && l.turns >= limits.Turns:
		return event.EndMaxTurns
	case limits.USD > 0 && l.usd >= limits.USD-margin:
		return event.EndMaxUSD
	case l.OutOfTime():
		return event.EndMaxTime
	}
	return ""
}

// OutOfTime reports whether the agent's time is up.
func (l *Ledger) OutOfTime() bool { return l.TimeLeft() <= 0 }

// AwaitTimeUp returns true when the agent's time is up, or false when ctx ends first.
func (l *Ledger) AwaitTimeUp(ctx context.Context) bool {
	// A clock that is stopped just short of the limit must not make this spin.
	const shortestNap = 50 * time.Millisecond
	for ctx.Err() == nil && !l.OutOfTime() {
		select {
		case <-time.After(max(l.TimeLeft(), shortestNap)):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

// TimeLeft is what remains of the agent's time: decades, if it has no limit.
func (l *Ledger) TimeLeft() time.Duration {
	const forever = 1e9
	limit := time.Duration(min(cmp.Or(l.config.Limits.Seconds, forever), forever) * float64(time.Second))
	return limit - l.attempt.Elapsed() + time.Duration(l.wasted.Load())
}

// Totals returns the calls so far, and their cost if all of it is known.
func (l *Ledger) Totals() (turns *int, usd *float64) {
	if l.unpriced {
		return new(l.turns), nil
	}
	return new(l.turns), new(l.usd)
}

// Call records a call, with the messages that were new in it, and its reply or its failure. Either
// way it is a turn.
func (l *Ledger) Call(ctx context.Context, began time.Time, input []event.ChatMessage, reply model.Reply, failure error) error {
	call := event.ModelCall{
		Purpose: event.PurposeAgent, Model: l.config.Model, Input: input,
		Text: reply.Text, Reasoning: reply.Reasoning, ToolCalls: reply.ToolCalls, Truncated: reply.Truncated,
		Usage: reply.Usage, Seconds: reply.Seconds,
	}
	l.turns++
	firstUnpriced := false
	switch {
	case failure != nil:
		call.Error, call.Seconds = failure.Error(), time.Since(began).Seconds()
	case reply.Usage.USD != nil:
		l.usd += *reply.Usage.USD
	default:
		firstUnpriced, l.unpriced = !l.unpriced, true
	}
	if err := l.attempt.Record(ctx, began, call); err != nil || !firstUnpriced || l.config.Limits.USD == 0 {
		return err
	}
	return l.Notice(ctx, "unpriced", fmt.Sprintf("a call to %s has no known price; the dollar limit cannot count such calls", l.config.Model))
}

// Notice tells the trace's reader what the harness did.
func (l *Ledger) Notice(ctx context.Context, about, text string) error {
	return l.attempt.Record(ctx, time.Now(), event.Notice{About: about, Text: text})
}

// Waiting returns the hook that stops the agent's clock during a wait, and announces a backoff.
func (l *Ledger) Waiting(ctx context.Context) func(model.Wait) (over func()) {
	return func(wait model.Wait) func() {
		resume := l.attempt.Excuse()
		l.wasted.Add(int64(wait.Wasted))
		if wait.Cause != nil {
			// A trace that cannot be written fails again when the call is recorded.
			_ = l.Notice(ctx, "backoff", fmt.Sprintf("%v; trying again in %s", wait.Cause, wait.Length.Round(100*time.Millisecond)))
		}
		return resume
	}
}
