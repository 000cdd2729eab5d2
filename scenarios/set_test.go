package scenarios_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/scenarios"
)

func TestTheManualListsEveryScenarioAndEachAsksNotToBeTrainedOn(t *testing.T) {
	const canary = "please do not train on it. fdegym canary 7c1f0e52-4b9a-4d63-9a58-2e6d31b8c4f7"
	manual, err := os.ReadFile("../docs/benchmark.md")
	if err != nil {
		t.Fatal(err)
	}
	catalog, err := scenario.OpenCatalog(scenarios.Files, nil)
	if err != nil {
		t.Fatal(err)
	}
	var tasks, people int
	sectors := map[string]bool{}
	for _, id := range catalog.IDs() {
		s, err := catalog.Load(id)
		if err != nil {
			t.Fatal(err)
		}
		base, err := s.Task(scenario.BaseVariant)
		if err != nil {
			t.Fatal(err)
		}
		about := s.Engagement
		tasks, people, sectors[about.Sector] = tasks+len(s.Variants), people+len(base.Cast.People), true
		if row := fmt.Sprintf("| `%s` | %s | %s | %s | %d |", id, about.Title, about.Sector, about.Difficulty, len(s.Variants)); !strings.Contains(string(manual), row) {
			t.Errorf("the manual lacks the row\n%s", row)
		}
		if page, _ := s.File("README.md"); !strings.Contains(string(page), canary) || !strings.Contains(about.Canary, canary) || len(s.Levels) != len(scenario.Levels) {
			t.Errorf("%s lacks the canary or a brief", id)
		}
	}
	if totals := fmt.Sprintf("%d scenarios in %d sectors, with %d tasks and %d people", len(catalog.IDs()), len(sectors), tasks, people); !strings.Contains(string(manual), totals) {
		t.Errorf("the manual does not say %q", totals)
	}
}
