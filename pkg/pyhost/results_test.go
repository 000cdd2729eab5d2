package pyhost

import (
	"slices"
	"testing"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func TestAListFromCaseCodeMayBeAnyIterable(t *testing.T) {
	host, err := New(t.Context(), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	blobs := scenariotest.Blobs{}
	task := scenariotest.Task(t, "plain/base", scenariotest.Edits{"plain/grader.py": `
def held_out_markers():
    return {"P-1": 1, "P-2": 2}.keys()
def grade(ws):
    return {"kpi": 0, "incidents": (fault for fault in [])}
`}, blobs.Put)
	world, err := host.World(t.Context(), blobs, event.RunPlanned{Task: task})
	if err != nil {
		t.Fatal(err)
	}
	if markers, err := world.HeldOutMarkers(t.Context()); err != nil || !slices.Equal(markers, []string{"P-1", "P-2"}) {
		t.Errorf("got %q, %v", markers, err)
	}
	if measured, err := world.Grade(t.Context(), Access{}, GraderContext{Facts: []string{}}); err != nil || len(measured.Incidents) > 0 {
		t.Errorf("got %q, %v", measured.Incidents, err)
	}
}
