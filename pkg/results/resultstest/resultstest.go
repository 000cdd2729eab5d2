// Package resultstest builds well-formed, sealed logs for tests.
//
//	b := resultstest.New("exp")
//	b.Run(resultstest.Spec("alice", "dock/base", "L3")).Ask("ops", 0.05, "F1").Score(0.9)
//	log := b.Open(t)
package resultstest

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/eventlog"
	"github.com/fdegym/fdegym/pkg/eventlog/sqlite"
)

// Builder collects the events and blobs of one experiment. Its clock moves a second per event.
type Builder struct {
	// Events may be edited, to damage the log, or drained, to build a large one.
	Events []event.Event
	Blobs  map[string][]byte

	plan event.Source
	// digits is the width of a run's number in its id.
	runs, digits int
	now          time.Time
}

// New begins an experiment, whose plan has the same name. Its runs are name-1, name-2 and so on.
func New(experiment string) *Builder {
	return NewPlan(experiment, event.PlanSubmitted{Parallel: 1})
}

// NewPlan is New with the plan spelled out. Its runs have the ids that the plan gives them.
func NewPlan(experiment string, plan event.PlanSubmitted) *Builder {
	b := &Builder{
		Blobs: map[string][]byte{}, plan: event.Source{Experiment: experiment, Plan: experiment},
		digits: len(strconv.Itoa(plan.Size())), now: time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC),
	}
	b.add(b.plan.As(event.Instance(event.Client, experiment)), 1, plan)
	return b
}

// Spec plans a model agent on scenario/variant, a task whose key facts are F1 and F2.
func Spec(agent, task, level string) event.RunPlanned {
	scenario, variant, _ := strings.Cut(task, "/")
	return event.RunPlanned{
		Agent: event.Agent{Label: agent, Kind: event.AgentMinimal, Model: "test/" + agent},
		Task: event.Task{
			Scenario: scenario, Variant: variant, Sector: "logistics",
			ScenarioHash: event.Hash([]byte(scenario)), KeyFacts: []string{"F1", "F2"},
		},
		Level: level, Repeat: 1,
	}
}

func (b *Builder) add(source event.Source, n int, payload event.Payload) event.Event {
	b.now = b.now.Add(time.Second)
	e, err := event.New(source, n, b.now, payload)
	var blobs [][]byte
	if err == nil {
		e, blobs, err = event.Spill(e)
	}
	if err != nil {
		panic(fmt.Sprintf("resultstest: %v", err))
	}
	for _, blob := range blobs {
		b.blob(blob)
	}
	b.Events = append(b.Events, e)
	return e
}

func (b *Builder) blob(content []byte) string {
	hash := event.Hash(content)
	b.Blobs[hash] = content
	return hash
}

// Fill puts what was built into a log.
func (b *Builder) Fill(t testing.TB, log eventlog.Log) {
	t.Helper()
	for _, content := range b.Blobs {
		if err := log.PutBlob(t.Context(), content); err != nil {
			t.Fatal(err)
		}
	}
	if err := log.Append(t.Context(), b.Events); err != nil {
		t.Fatal(err)
	}
}

// Open returns a filled SQLite log that lasts as long as the test.
func (b *Builder) Open(t testing.TB) eventlog.Log {
	t.Helper()
	log, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "log.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	b.Fill(t, log)
	return log
}
