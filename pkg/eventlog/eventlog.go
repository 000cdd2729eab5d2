// Package eventlog is the interface to the durable record of events and blobs.
//
// Stores filter and add up. They hold no copy of the score's formula.
package eventlog

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

// ErrNoBlob is wrapped by Blob when the log does not hold the hash.
var ErrNoBlob = errors.New("blob is not in the log")

// Log is safe for concurrent use, also by several processes.
type Log interface {
	Reader
	Querier
	// Append returns when the events are durable. An event that is there already, known by its
	// id, changes nothing. Kinds that this version does not know are stored like any other.
	Append(ctx context.Context, events []event.Event) error
	// PutBlob returns when the content is durable under its event.Hash.
	PutBlob(ctx context.Context, content []byte) error
	// HasBlob saves fetching a blob that need not be put.
	HasBlob(ctx context.Context, hash string) (bool, error)
	// Altered lists, without their data, the events that are no longer as they were appended.
	Altered(ctx context.Context, filter Filter) ([]event.Event, error)
	// Watch begins to look out for new events.
	Watch(ctx context.Context) (Watcher, error)
	// ID is made with the log and tells it from any other.
	ID(ctx context.Context) (string, error)
	Close() error
}

// Reader sees each event once, however often it was appended.
type Reader interface {
	event.BlobReader
	// Events streams in the order of run, attempt, producer and n, so events about whole plans
	// come first. The loop's body may use the log. An error ends the sequence.
	Events(ctx context.Context, filter Filter) iter.Seq2[event.Event, error]
	// Totals adds up the events of each run, attempt and producer, in that order.
	Totals(ctx context.Context, filter Filter) iter.Seq2[Total, error]
	// Experiments lists the log's experiments, oldest first.
	Experiments(ctx context.Context) ([]Experiment, error)
}

// Filter selects events. An empty field selects all.
type Filter struct {
	Experiments []string
	Runs        []string
	Kinds       []event.Kind
	// Containing keeps the events whose data, as JSON, holds the text with its ASCII letters in
	// either case, and those with spilled fields, which might.
	Containing string
}

// Total is the sum of one producer's events in one attempt.
type Total struct {
	Run      string
	Attempt  int
	Producer string
	// Events is how many there are, and Last the highest n among them.
	Events, Last int
	// The rest covers the agent's own model calls: those whose purpose is agent.
	ModelCalls int
	// Unpriced is how many of them have no usd.
	Unpriced int
	// NanoUSD adds each call's usd, rounded to a billionth, so that order changes nothing.
	NanoUSD                                         int64
	PromptTokens, CompletionTokens, ReasoningTokens int64
}

// Experiment is a name under which plans were submitted.
type Experiment struct {
	Name    string
	Started time.Time
}
