package results

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/fdegym/fdegym/pkg/event"
)

// Withheld reports whether the run's agent can read the log and is still at work. Such a run's
// events may be shown only through Redact.
func (r *Run) Withheld() bool { return r.Agent.Kind == event.AgentOutside && !r.Delivered }

// seenByAgent lists the fields that an agent has been told. Any other, also a future one, is hidden.
var seenByAgent = map[event.Kind][]string{
	event.KindAttemptDispatched: {},
	event.KindAttemptStarted:    {},
	event.KindBriefed:           {"brief"},
	event.KindToolCall:          {"id", "name", "arguments", "output", "failed", "seconds"},
	event.KindMessage:           {"clock", "to", "name", "text", "reply"},
	event.KindWait:              {"clock", "hours"},
	event.KindInboxRead:         {"clock", "items"},
	event.KindTrial:             {"number", "feedback"},
}

// Redact leaves of an inflated event what its agent has seen, or is false if that is nothing.
func Redact(e event.Event) (event.Event, bool) {
	seen, shown := seenByAgent[e.Kind]
	var fields map[string]json.RawMessage
	if !shown || json.Unmarshal(e.Data, &fields) != nil {
		return event.Event{}, false
	}
	maps.DeleteFunc(fields, func(name string, _ json.RawMessage) bool { return !slices.Contains(seen, name) })
	data, err := event.Marshal(fields)
	// A gap in the numbers would give away a hidden event, such as an incident.
	e.Data, e.Blobs, e.Spilled, e.N = data, nil, nil, 0
	return e, err == nil
}
