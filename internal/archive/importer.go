package archive

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/fdegym/fdegym/internal/trace"
	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// Report is what an import did.
type Report struct {
	// Experiments are those that the imported runs belong to.
	Experiments []string `json:"experiments"`
	// Runs counts those that brought new events, and Present those that the log had whole.
	Runs    int `json:"runs"`
	Present int `json:"present"`
	// Events and Blobs count the new ones.
	Events int `json:"events"`
	Blobs  int `json:"blobs"`
	// Refused are the runs that were left out, and Damage is whatever else was wrong.
	Refused []Refusal `json:"refused"`
	Damage  []string  `json:"damage"`
	// Notes say what the imported runs cannot be used for.
	Notes []string `json:"notes"`
}

// Refusal names a run that was not imported.
type Refusal struct {
	Run    string `json:"run"`
	Reason string `json:"reason"`
}

// Refuse notes a run that was left out.
func (r *Report) Refuse(run, reason string) { r.Refused = append(r.Refused, Refusal{run, reason}) }

// Damaged notes a fault of the input.
func (r *Report) Damaged(format string, args ...any) {
	r.Damage = append(r.Damage, fmt.Sprintf(format, args...))
}

// Importer appends whole runs to a log, in batches.
type Importer struct {
	Log eventlog.Log
	Report

	batch []trace.Trace
	size  int
}

const batchBytes = 8 << 20

// PutBlob stores a blob unless the log has it.
func (i *Importer) PutBlob(ctx context.Context, content []byte) error {
	if found, err := i.Log.HasBlob(ctx, event.Hash(content)); err != nil || found {
		return err
	}
	i.Blobs++
	return i.Log.PutBlob(ctx, content)
}

// Add takes a run whose blobs are stored. It is in the log after Flush.
func (i *Importer) Add(ctx context.Context, t trace.Trace) error {
	const envelope = 300
	i.batch = append(i.batch, t)
	for _, e := range t.Events {
		i.size += len(e.Data) + envelope
	}
	if i.size < batchBytes {
		return nil
	}
	return i.Flush(ctx)
}

// Flush appends what is new. It refuses a run that differs from the log's run of the same id, since
// a blend of the two would be neither.
func (i *Importer) Flush(ctx context.Context) error {
	batch := i.batch
	if i.batch, i.size = nil, 0; batch == nil {
		return nil
	}
	var filter eventlog.Filter
	for _, t := range batch {
		filter.Runs = append(filter.Runs, t.Run)
	}
	held := map[string]event.Event{}
	for e, err := range i.Log.Events(ctx, filter) {
		if err != nil {
			return err
		}
		held[e.ID()] = e
	}
	var events []event.Event
	for _, t := range batch {
		events = append(events, i.sift(t, held)...)
	}
	return i.Log.Append(ctx, events)
}

// sift returns the run's new events, and counts it.
func (i *Importer) sift(t trace.Trace, held map[string]event.Event) []event.Event {
	var fresh []event.Event
	for _, e := range t.Events {
		if old, found := held[e.ID()]; !found {
			fresh = append(fresh, e)
		} else if t.Run != "" && (old.Kind != e.Kind || !bytes.Equal(old.Data, e.Data)) {
			i.Refuse(t.Run, "the log has a different event "+e.ID())
			return nil
		}
	}
	for _, e := range fresh {
		held[e.ID()] = e
	}
	i.Events += len(fresh)
	switch {
	case t.Run == "":
		return fresh
	case fresh == nil:
		i.Present++
	default:
		i.Runs++
	}
	if name := t.Events[0].Experiment; !slices.Contains(i.Experiments, name) {
		i.Experiments = append(i.Experiments, name)
	}
	return fresh
}
