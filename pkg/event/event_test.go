package event

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"
)

type blobMap map[string][]byte

func (m blobMap) Blob(_ context.Context, hash string) ([]byte, error) { return m[hash], nil }

func mustNew(t *testing.T, n int, payload Payload) Event {
	t.Helper()
	e, err := New(Source{Plan: "p", Run: "p-1", Attempt: 1, Producer: Adapter}, n, time.Unix(1, 0), payload)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestSpillKeepsWhatAScoreNeeds(t *testing.T) {
	want := &Message{Reply: strings.Repeat("<", MaxDataBytes), Charge: 0.03}
	spilled, contents, err := Spill(mustNew(t, 1, want))
	if err != nil || len(contents) != 1 {
		t.Fatalf("%d blobs, %v", len(contents), err)
	}
	if small, _ := spilled.Decode(); small.(*Message).Charge != 0.03 || small.(*Message).Reply != "" {
		t.Errorf("the event kept %s", spilled.Data)
	}
	whole, err := Inflate(t.Context(), spilled, blobMap{spilled.Blobs[0]: contents[0]})
	if got, _ := whole.Decode(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("it did not come back whole: %v", err)
	}
}

func TestATallyShowsAnyChange(t *testing.T) {
	first, second := mustNew(t, 1, Notice{Text: "a"}), mustNew(t, 2, Notice{Text: "b"})
	later := second
	later.At = later.At.Add(time.Microsecond)
	seen := map[string]bool{}
	for _, events := range [][]Event{{first, second}, {second, first}, {first}, {first, later}, {first, mustNew(t, 2, Notice{Text: "c"})}} {
		var tally Tally
		for _, e := range events {
			tally = tally.With(e)
		}
		if seen[tally.Digest] || tally.Count != len(events) {
			t.Errorf("%+v does not tell its events from others", tally)
		}
		seen[tally.Digest] = true
	}
}

func TestAnUnknownKindIsNoError(t *testing.T) {
	if payload, err := (Event{Kind: "later", Data: []byte(`{}`)}).Decode(); payload != nil || err != nil {
		t.Errorf("got %v, %v", payload, err)
	}
}

func TestAgentsTakeTurnsAndRepeatsComeLast(t *testing.T) {
	plan := PlanSubmitted{
		Agents: []Agent{{Label: "a"}, {Label: "b"}}, WorldSeeds: []int64{7}, Repeats: 2,
		Tasks: []PlannedTask{{Task{Variant: "x"}, []string{"L0", "L3"}}, {Task{Variant: "y"}, []string{"L3"}}},
	}
	var got []string
	for id, run := range plan.Runs("p") {
		got = append(got, fmt.Sprint(id, ":", run.Agent.Label, run.Task.Variant, run.Level, "#", run.Repeat))
	}
	want := "p-01:axL0#1 p-02:bxL0#1 p-03:axL3#1 p-04:bxL3#1 p-05:ayL3#1 p-06:byL3#1 p-07:axL0#2"
	if len(got) != plan.Size() || strings.Join(got[:7], " ") != want {
		t.Errorf("got %v", got)
	}
}
