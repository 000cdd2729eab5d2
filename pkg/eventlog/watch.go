package eventlog

import (
	"context"

	"github.com/fdegym/fdegym/pkg/event"
)

// Place is where events were added. Run is empty for events about a plan.
type Place struct{ Experiment, Run string }

// Watcher tells a long-lived reader what to read again. It is not safe for concurrent use.
type Watcher interface {
	// Changed lists the places that have gained events since the watcher was made or last answered.
	// It may list more. After an error, the next call covers this one's time too.
	Changed(ctx context.Context) ([]Place, error)
}

// Numbered is a log that numbers its events from 1, with no gap, in the order of their arrival.
type Numbered interface {
	// Last is the number of the newest event, or 0.
	Last(ctx context.Context) (uint64, error)
	// After returns the events that follow a number, up to a limit.
	After(ctx context.Context, number uint64, limit int) ([]event.Event, error)
}
