package planner

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/fdegym/fdegym/pkg/event"
)

func read(t *testing.T, text string) (Request, string, error) {
	t.Helper()
	path, request := filepath.Join(t.TempDir(), "plan.yaml"), Defaults()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	err := ReadFile(path, &request)
	return request, filepath.Dir(path), err
}

func TestAPlanFileAsPeopleTypeIt(t *testing.T) {
	got, dir, err := read(t, "\ufeffLevels: l0\r\nmax-time: 1h 30m\r\nbudget: \"12.5\"\r\nscenarios: [bundled, mine]\r\n"+
		"agents:\r\n- script:try.sh\r\n- {Model: openai/x, max_usd: 0, reasoning: off}\r\n")
	want := Defaults()
	want.Levels, want.Limits.Time, want.BudgetUSD, want.Scenarios = []string{"l0"}, 90*time.Minute, 12.5, []string{"bundled", dir + "/mine"}
	want.Agents = []AgentRequest{
		{Text: "script:" + dir + "/try.sh", Settings: event.Agent{Label: "script:try.sh"}, dir: dir},
		{Text: "minimal", Settings: event.Agent{Model: "openai/x", Reasoning: "off"}, MaxUSD: new(0.0), dir: dir},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAMistakeInAPlanFileIsPlaced(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "it is empty",
		"- idle":                           "line 1: expected keys and values",
		"name: a\n---\nname: b":            "more than one YAML document",
		"repeats: 1\nRepeats: 2":           "line 2: repeats is given twice",
		"repeats: 1.5":                     `line 1: repeats: "1.5" is not a whole number`,
		"budget: 1,5":                      "write a decimal point",
		"max_time: 90":                     "not a length of time like 90m",
		"agents:\n- label: a\n  model: []": "plan.yaml: line 3: model: expected one value",
	} {
		if _, _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
