package scenario_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/scenario"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
	"github.com/fdegym/fdegym/scenarios"
)

func load(t *testing.T, name string, edits scenariotest.Edits) (*scenario.Task, error) {
	t.Helper()
	catalog, err := scenario.OpenCatalog(scenarios.Files, []string{scenariotest.Dir(t, edits)})
	if err != nil {
		return nil, err
	}
	tasks, err := catalog.Select([]string{name})
	if err != nil {
		return nil, err
	}
	return tasks[0], nil
}

func mustLoad(t *testing.T, name string, edits scenariotest.Edits) *scenario.Task {
	t.Helper()
	task, err := load(t, name, edits)
	if err != nil {
		t.Fatal(err)
	}
	return task
}

func replaced(t *testing.T, file, old, with string) scenariotest.Edits {
	t.Helper()
	text := scenariotest.Text(t, "plain/"+file)
	if !strings.Contains(text, old) {
		t.Fatalf("%s holds no %q", file, old)
	}
	return scenariotest.Edits{"plain/" + file: strings.Replace(text, old, with, 1)}
}

func TestFilesLoadAsPeopleSaveThem(t *testing.T) {
	described := func(edits scenariotest.Edits) string {
		task := mustLoad(t, "plain/steep", edits)
		encoded, err := json.Marshal([]any{task.Cast, task.Briefs, task.RulesExtra, task.Reference, task.Scenario.KeyFacts})
		if err != nil {
			t.Fatal(err)
		}
		return string(encoded)
	}
	windows := scenariotest.Edits{}
	for _, file := range []string{"npcs.json", "variants.json", "engagement.json", "truth.json", "briefs/L0.md"} {
		windows["plain/"+file] = "\ufeff" + strings.ReplaceAll(scenariotest.Text(t, "plain/"+file), "\n", "\r\n")
	}
	for name, edits := range map[string]scenariotest.Edits{
		"a byte-order mark and CRLF": windows,
		"a number in quotes":         replaced(t, "npcs.json", `"cost": 0.01`, `"cost": "0.01"`),
		"an anchor in quotes":        replaced(t, "variants.json", `10.4`, `"10.4"`),
		"another order of keys":      replaced(t, "npcs.json", `"id": "ana", "name": "Ana"`, `"name": "Ana", "id": "ana"`),
		"an unknown field":           replaced(t, "npcs.json", `"id": "ana"`, `"id": "ana", "mood": [1]`),
		"one fact without a list":    replaced(t, "npcs.json", `["F_rate"]`, `"F_rate"`),
	} {
		if got, want := described(edits), described(nil); got != want {
			t.Errorf("with %s:\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestABrokenFileIsReportedWithItsPlace(t *testing.T) {
	for want, edits := range map[string]scenariotest.Edits{
		`npcs.json: in variant base: line 3: invalid character`:              replaced(t, "npcs.json", `"max_runs": 2,`, `"max_runs": 2`),
		`npcs[1].id: "ana" is also the id of npcs[0]`:                        replaced(t, "npcs.json", `"id": "ben"`, `"id": "ana"`),
		`line 7: the key "id" appears twice`:                                 replaced(t, "npcs.json", `"id": "ana"`, `"id": "ana", "id": "b"`),
		`npcs[0].cost: -1 is not between 0 and`:                              replaced(t, "npcs.json", `"cost": 0.01`, `"cost": -1`),
		`npcs[1].topics[0].triggers[0]: not a regular expression`:            replaced(t, "npcs.json", `["light"]`, `["(light"]`),
		`clock.start: "Monday" is not a time`:                                replaced(t, "npcs.json", `2026-03-02T09:00`, `Monday`),
		`truth.json: key_stakeholder_facts: nothing releases this fact`:      replaced(t, "truth.json", `F_rate`, `F_rat`),
		`L0.md: in variant base: line 1: unknown placeholder "rat"; did you`: replaced(t, "briefs/L0.md", `{{rate}}`, `{{rat}}`),
		`variants.json: expected an object of variants, one of them named`:   replaced(t, "variants.json", `"base"`, `"basic"`),
		`grader.py: missing`: {"plain/grader.py": ""},
		`L3.md: in variant base: larger than the limit of 4 MiB`: {"plain/briefs/L3.md": strings.Repeat("x", 5<<20)},
		`at big it passes the limit of 64 MiB`:                   {"plain/big": strings.Repeat("x", 65<<20)},
	} {
		if _, err := load(t, "plain", edits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPlaceholdersAreSpelledAsPythonWould(t *testing.T) {
	task := mustLoad(t, "live", scenariotest.Edits{
		"live/variants.json": `{"base": {"a": "{{b}}\"", "b": 1.0, "c": [true, null, "it's", 1e16, 1e-5], "d": {"k": 2}}}`,
		"live/briefs/L0.md":  "{{a}} {{c}} {{d}} {{ not one }}",
		"live/npcs.json":     `{"total_questions": {{b}}, "npcs": [{"id": "p", "name": "{{a}}"}]}`,
	})
	got := fmt.Sprint(task.Briefs["L0"], " | ", task.Cast.People[0].Name, " ", *task.Cast.TotalQuestions)
	if want := `1.0" [True, None, "it's", 1e+16, 1e-05] {'k': 2} {{ not one }} | 1.0" 1`; got != want {
		t.Errorf("got %s", got)
	}
	if kept := mustLoad(t, "live", scenariotest.Edits{"live/briefs/L0.md": "{{x}}"}).Briefs["L0"]; kept != "{{x}}" {
		t.Errorf("with no parameters, the brief became %q", kept)
	}
}

func TestTriggersArePythonPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		found         bool
	}{
		{`(?P<w>\w+) (?P=w)\Z`, "Very VERY", true},
		{`(?<!no )refunds?`, "no refund", false},
		{`(?u)^a{,2}b`, "b", true},
		{`(a+)+$`, strings.Repeat("a", 64) + "!", false}, // it would backtrack for ever
	} {
		task := mustLoad(t, "plain/base", replaced(t, "npcs.json", `"light"`, fmt.Sprintf("%q", c.pattern)))
		if found := task.Cast.Person("ben").Topics[0].Triggers.FoundIn(c.text); found != c.found {
			t.Errorf("%s in %q: %v", c.pattern, c.text, found)
		}
	}
}

func TestAnEarlierRevisionIsSkipped(t *testing.T) {
	catalog, err := scenario.OpenCatalog(scenarios.Files, []string{scenariotest.Dir(t, scenariotest.Edits{"plain_r2/engagement.json": "{}"})})
	if err != nil || fmt.Sprint(catalog.IDs()) != "[live plain]" {
		t.Errorf("got %v, %v", catalog, err)
	}
}

func TestEmbeddedScenariosAreThoseOnDisk(t *testing.T) {
	packed := func(source string) map[string]string {
		catalog, err := scenario.OpenCatalog(scenarios.Files, []string{source})
		if err != nil {
			t.Fatal(err)
		}
		archives := map[string]string{}
		for _, id := range catalog.IDs() {
			s, err := catalog.Load(id)
			if err != nil {
				t.Fatal(err)
			}
			archive, _ := s.Files.Pack()
			archives[id] = string(archive)
		}
		return archives
	}
	embedded := packed(scenario.Bundled)
	for id, archive := range packed("../../scenarios") {
		if embedded[id] != archive {
			t.Errorf("%s differs", id)
		}
	}
}
