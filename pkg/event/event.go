// Package event defines the facts that services publish and the log keeps.
//
// The JSON Schemas in schemas/events are generated from these types, comments included.
package event

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fdegym/fdegym/pkg/version"
)

// SchemaVersion rises when a payload changes in a way that an older reader would misread.
// New kinds and new optional fields do not raise it.
const SchemaVersion = 1

// The services that produce events. Those that can act more than once on an attempt add an
// instance to their name; see Instance.
const (
	Client      = "client"
	Dispatcher  = "dispatcher"
	Adapter     = "adapter"
	Stakeholder = "stakeholder"
	Grader      = "grader"
)

// Instance names one producer among several of a service, such as one grading of a delivery.
func Instance(service, instance string) string { return service + "." + instance }

// Source says what an event is about and who produced it.
type Source struct {
	// Experiment is the name under which results are reported.
	Experiment string `json:"experiment"`
	// Plan identifies the submission that the work belongs to. An experiment has one plan, and
	// one more for each resume or regrade.
	Plan string `json:"plan"`
	// Run is absent from events about a whole plan.
	Run string `json:"run,omitempty"`
	// Attempt counts from 1. It is absent from events about a whole run or plan.
	Attempt int `json:"attempt,omitempty"`
	// Producer is a service's name, or service.instance.
	Producer string `json:"producer"`
}

// As returns the same place with another producer.
func (s Source) As(producer string) Source {
	s.Producer = producer
	return s
}

// Service is the producer without its instance.
func (s Source) Service() string {
	service, _, _ := strings.Cut(s.Producer, ".")
	return service
}

// Event is one fact. Run, attempt, producer and n identify it.
type Event struct {
	// V is the schema version.
	V int `json:"v"`
	Source
	// N counts the producer's events from 1.
	N int `json:"n"`
	// Kind names the schema of data. Readers pass over kinds that they do not know.
	Kind Kind `json:"kind"`
	// At is when it happened, to the microsecond; for a call, when the call began.
	At time.Time `json:"at"`
	// Product is the producer's version.
	Product string `json:"product"`
	// Data is the payload. Seals cover its exact bytes.
	Data json.RawMessage `json:"data"`
	// Blobs lists the SHA-256 of every blob that the event refers to.
	Blobs []string `json:"blobs,omitempty"`
	// Spilled maps each field that was too large for data to the blob that holds its JSON value.
	Spilled map[string]string `json:"spilled,omitempty"`
}

// Kind names a type of payload.
type Kind string

// Payload is the typed content of an event.
type Payload interface {
	Kind() Kind
}

// blobHolder is a payload that refers to blobs, which the log must keep with it.
type blobHolder interface {
	blobs() []string
}

// New makes the nth event of a source.
func New(source Source, n int, at time.Time, payload Payload) (Event, error) {
	data, err := Marshal(payload)
	if err != nil {
		return Event{}, fmt.Errorf("encode %s event: %w", payload.Kind(), err)
	}
	e := Event{
		V: SchemaVersion, Source: source, N: n, Kind: payload.Kind(),
		At: at.UTC().Truncate(time.Microsecond), Product: version.Product, Data: data,
	}
	if holder, ok := payload.(blobHolder); ok {
		named := slices.DeleteFunc(holder.blobs(), func(hash string) bool { return hash == "" })
		e.Blobs = slices.Compact(slices.Sorted(slices.Values(named)))
	}
	return e, nil
}

// ID is the same wherever and however often the event is produced.
func (e Event) ID() string {
	return fmt.Sprintf("%s/%d/%s/%d", cmp.Or(e.Run, e.Plan), e.Attempt, e.Producer, e.N)
}

// Decode returns a pointer to the typed payload, or nil for a kind that this version does not
// know. Spilled fields are left empty; see Inflate.
func (e Event) Decode() (Payload, error) {
	payload := Blank(e.Kind)
	if payload == nil {
		return nil, nil
	}
	if err := json.Unmarshal(e.Data, payload); err != nil {
		return nil, fmt.Errorf("decode event %s (%s): %w", e.ID(), e.Kind, err)
	}
	return payload, nil
}

// Marshal is json.Marshal without HTML escapes. Events must be written with it: it keeps the
// bytes of Data as they were sealed, and keeps text searchable in SQL.
func Marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}

// Chronological orders events as a story of what happened.
func Chronological(a, b Event) int {
	return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Producer, b.Producer), cmp.Compare(a.N, b.N))
}
