// Package stored defines the form that events and blobs take in a store, whichever it is.
package stored

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"time"

	"github.com/segmentio/encoding/json"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
)

// Row is an event as columns.
type Row struct {
	Run, Producer, Experiment, Plan, Kind, Product string
	Attempt, N, V, AtMicros                        int64
	// Blobs and Spilled are JSON, or empty for nil.
	Blobs, Spilled string
	Data           []byte
}

func rowOf(e event.Event) Row {
	row := Row{
		Run: e.Run, Producer: e.Producer, Experiment: e.Experiment, Plan: e.Plan,
		Kind: string(e.Kind), Product: e.Product, Data: e.Data,
		Attempt: int64(e.Attempt), N: int64(e.N), V: int64(e.V), AtMicros: e.At.UnixMicro(),
	}
	if e.Blobs != nil {
		row.Blobs = encode(e.Blobs)
	}
	if e.Spilled != nil {
		row.Spilled = encode(e.Spilled)
	}
	return row
}

func encode[T []string | map[string]string](value T) string {
	encoded, _ := event.Marshal(value) // strings always encode
	return string(encoded)
}

// Scope completes the id of an event that has no run.
func Scope(e event.Event) string {
	if e.Run != "" {
		return ""
	}
	return e.Plan
}

// InsertColumns are the columns of InsertValues.
const InsertColumns = EventColumns + ", data, checksum, scope, " + spendColumns

const spendColumns = "agent_calls, unpriced, nano_usd, prompt_tokens, completion_tokens, reasoning_tokens"

// InsertValues returns all that a store keeps of an event.
func InsertValues(e event.Event) []any {
	r, s := rowOf(e), spendOf(e)
	return []any{
		r.Run, r.Attempt, r.Producer, r.N, r.Experiment, r.Plan, r.Kind, r.V, r.AtMicros, r.Product,
		r.Blobs, r.Spilled, string(r.Data), r.checksum(), Scope(e),
		s.AgentCalls, s.Unpriced, s.NanoUSD, s.PromptTokens, s.CompletionTokens, s.ReasoningTokens,
	}
}

func (r *Row) checksum() int64 {
	sum := crc32.NewIEEE()
	_, _ = fmt.Fprintln(sum, r.Run, r.Attempt, r.Producer, r.N, r.Experiment, r.Plan, r.Kind, r.V, r.AtMicros, r.Product,
		r.Blobs, r.Spilled, string(r.Data))
	return int64(sum.Sum32())
}

// Light reports whether a filter's kinds leave out the two that the migrations keep apart for
// their bulk.
func Light(kinds []event.Kind) bool {
	return len(kinds) > 0 && !slices.Contains(kinds, event.KindModelCall) && !slices.Contains(kinds, event.KindToolCall)
}

// EventColumns are the columns that Targets scans, up to the last, which holds the data.
const EventColumns = "run, attempt, producer, n, experiment, plan, kind, v, at_micros, product, blobs, spilled"

// Targets returns where to scan EventColumns and the data.
func (r *Row) Targets() []any {
	return []any{
		&r.Run, &r.Attempt, &r.Producer, &r.N, &r.Experiment, &r.Plan, &r.Kind, &r.V,
		&r.AtMicros, &r.Product, &r.Blobs, &r.Spilled, &r.Data,
	}
}

// Event undoes rowOf.
func (r *Row) Event() (event.Event, error) {
	e := event.Event{
		V: int(r.V), N: int(r.N), Kind: event.Kind(r.Kind),
		Source: event.Source{
			Experiment: r.Experiment, Plan: r.Plan, Run: r.Run, Attempt: int(r.Attempt), Producer: r.Producer,
		},
		At: time.UnixMicro(r.AtMicros).UTC(), Product: r.Product,
	}
	if len(r.Data) > 0 {
		e.Data = r.Data // each scan makes a new one
	}
	var err error
	if e.Blobs, err = decode[[]string](r.Blobs); err == nil {
		e.Spilled, err = decode[map[string]string](r.Spilled)
	}
	if err != nil {
		return event.Event{}, fmt.Errorf("%w: blobs of event %s: %w", eventlog.ErrDamaged, e.ID(), err)
	}
	return e, nil
}

func decode[T any](text string) (T, error) {
	if text == "" {
		var none T
		return none, nil
	}
	var value T
	err := json.Unmarshal([]byte(text), &value)
	return value, err
}

// Spend is what one event adds to its eventlog.Total.
type Spend struct {
	AgentCalls, Unpriced, NanoUSD                   int64
	PromptTokens, CompletionTokens, ReasoningTokens int64
}

// spendOf is zero but for the agent's own model calls. A call that cannot be decoded is still
// stored, and adds nothing.
func spendOf(e event.Event) Spend {
	if e.Kind != event.KindModelCall {
		return Spend{}
	}
	var call struct {
		Purpose string `json:"purpose"`
		event.Usage
	}
	if json.Unmarshal(e.Data, &call) != nil || call.Purpose != event.PurposeAgent {
		return Spend{}
	}
	spend := Spend{
		AgentCalls: 1, PromptTokens: call.PromptTokens,
		CompletionTokens: call.CompletionTokens, ReasoningTokens: call.ReasoningTokens,
	}
	if call.USD == nil {
		spend.Unpriced = 1
	} else {
		spend.NanoUSD = int64(math.Round(*call.USD * 1e9))
	}
	return spend
}
