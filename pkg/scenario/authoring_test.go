package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func TestASchemaKeyMeansNothing(t *testing.T) {
	edits := scenariotest.Edits{"plain/walkthrough.json": `{"$schema": "x", "base": [{"inbox": true}]}`}
	for _, file := range []string{"engagement.json", "truth.json", "variants.json", "npcs.json"} {
		edits["plain/"+file] = strings.Replace(scenariotest.Text(t, "plain/"+file), "{", `{"$schema": "x",`, 1)
	}
	task := mustLoad(t, "plain", edits)
	if got := fmt.Sprint(task.Scenario.Variants, len(task.Walkthrough), task.Warnings); got != "[base steep] 1 []" {
		t.Errorf("got %s", got)
	}
}

func TestAnUnknownKeyMayHoldADot(t *testing.T) {
	task := mustLoad(t, "plain", replaced(t, "npcs.json", `"id": "ana"`, `"id": "ana", "name.zh": "安娜"`))
	if name := task.Cast.Person("ana").Name; name != "Ana" || task.Warnings != nil {
		t.Errorf("got %s, %v", name, task.Warnings)
	}
}

func TestOnlyTheAuthorsOwnDotFilesAreLeftOut(t *testing.T) {
	s := mustLoad(t, "plain", scenariotest.Edits{
		"plain/.env": "KEY=mine", "plain/.kit/llm.py": "#", "plain/workspace/.env": "KEY=theirs",
	}).Scenario
	if got := fmt.Sprint(s.Has(".env"), s.Has(".kit/llm.py"), s.Has("workspace/.env")); got != "false false true" {
		t.Errorf("got %s", got)
	}
}

func TestAVariantThatCannotRunIsRefused(t *testing.T) {
	for params, want := range map[string]string{
		`"notes": "` + strings.Repeat("x", 130<<10) + `"`: "its parameters pass the limit of 120 KiB",
		`"kpi_oracle": true`:                              "kpi_oracle: expected a number, found true",
		`"kpi_baseline": "1,5"`:                           `kpi_baseline: "1,5" is not a number`,
	} {
		_, err := load(t, "live", scenariotest.Edits{"live/variants.json": `{"base": {` + params + `}}`})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNothingIsNotTakenForAValue(t *testing.T) {
	for want, edits := range map[string]scenariotest.Edits{
		"pilot.cost: item 1 is null":                 {"plain/npcs.json": `{"npcs": [], "pilot": {"cost": [0.1, null]}}`},
		"L3.md: in variant base: the brief is empty": {"plain/briefs/L3.md": "\n"},
	} {
		if _, err := load(t, "plain", edits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestQuestionsInOneArrayAreExplained(t *testing.T) {
	_, err := mustLoad(t, "plain", scenariotest.Edits{"plain/questions.jsonl": "[\n]"}).Questions()
	if err == nil || !strings.Contains(err.Error(), "each line must be one whole JSON object") {
		t.Errorf("got %v", err)
	}
}

func TestAServiceMayNotShareALog(t *testing.T) {
	_, err := load(t, "plain", scenariotest.Edits{"plain/engagement.json": `{"services": [{"name": "llm", "script": "grader.py"}]}`})
	if err == nil || !strings.Contains(err.Error(), "another's log") {
		t.Errorf("got %v", err)
	}
}

func TestASolutionInTwoFoldersNeedsItsFolder(t *testing.T) {
	task, err := load(t, "plain", scenariotest.Edits{"plain/bypasses/twin.py": "pass", "plain/probes/twin.py": "pass"})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := task.Scenario.SolutionScript("twin"); err == nil || !strings.Contains(err.Error(), "bypasses/twin or probes/twin") {
		t.Errorf("got %v", err)
	}
	if script, err := task.Scenario.SolutionScript("probes/twin"); script != "probes/twin.py" {
		t.Errorf("got %q, %v", script, err)
	}
}
