// Package agent is the contract between the adapter and the kinds of agent that it drives.
package agent

import (
	"context"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/sandbox"
)

// Desk is one attempt, as an agent meets it. Its methods are safe for concurrent use, and their
// errors are never the agent's fault: a driver returns them, and the attempt is void.
type Desk interface {
	// Use runs one of the five tools and records the call.
	Use(ctx context.Context, request event.ToolRequest) (event.ToolCall, error)
	// Allow lets the sandbox read folders and reach loopback ports. It must precede any command.
	Allow(readOnly []string, ports []int)
	// Exec runs a command in the sandbox, and records nothing.
	Exec(ctx context.Context, command sandbox.Command) (sandbox.Result, error)
	// Record adds an event to the trace. A model call's price is added to the attempt's spend.
	Record(ctx context.Context, at time.Time, payload event.Payload) error
	// Elapsed is the agent's time so far.
	Elapsed() time.Duration
	// Excuse stops the agent's clock, for backoff and queueing, until resume is called.
	Excuse() (resume func())
}

// Outcome is how an agent's work ended. The workspace is then graded as it stands.
type Outcome struct {
	// Ending is one of the event.End constants.
	Ending  string
	Summary string
	// Turns and USD are the agent's own model use; nil where it is unknown.
	Turns *int
	USD   *float64
}

// Fault is an error that calls for another remedy than trying the run again.
type Fault struct {
	// Remedy is event.RemedyGiveUp or event.RemedyHalt.
	Remedy string
	Err    error
}

func (f *Fault) Error() string { return f.Err.Error() }
func (f *Fault) Unwrap() error { return f.Err }
