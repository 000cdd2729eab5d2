package planner

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/fdegym/fdegym/pkg/scenario"
)

// A plan file is refused by name, or gives finite numbers and paths that do not depend on the
// working folder. Saved on Windows, it means the same.
func FuzzPlanFile(f *testing.F) {
	for _, seed := range []string{
		"name: pilot\ntasks: [dock/base]\nlevels: L0\nworld_seeds: [1, 2]\nbudget: 12.5\nmax-time: 1h 30m\nscenarios: [bundled, ../mine]\n",
		"agents:\n- script:try.sh\n- &cold {model: openai/x, temperature: 0, mounts: tools, env: [A], max_usd: 2}\n- *cold\n",
		`{"repeats": 3, "agents": {"agent": "idle"}}`, "agents: &all [*all]", "budget: .nan", "a: 1\n---\nb: 2", "",
	} {
		f.Add(seed)
	}
	path := filepath.Join(f.TempDir(), "plan.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		request, err := saveAndRead(t, path, text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), path) {
				t.Fatalf("the file is not named in: %v", err)
			}
			return
		}
		if _, err := json.Marshal(request); err != nil {
			t.Errorf("no event could hold it: %v", err)
		}
		paths := slices.DeleteFunc(slices.Clone(request.Scenarios), func(source string) bool { return source == scenario.Bundled })
		for _, agent := range request.Agents {
			paths = append(paths, agent.Settings.Mounts...)
		}
		if slices.ContainsFunc(paths, func(path string) bool { return !filepath.IsAbs(path) }) {
			t.Errorf("one of %q is relative", paths)
		}
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\ufeff") || len(text) > maxFileBytes/3 {
			return
		}
		if again, err := saveAndRead(t, path, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")); err != nil || !reflect.DeepEqual(again, request) {
			t.Errorf("from Windows it gives %+v (%v), not %+v", again, err, request)
		}
	})
}

func saveAndRead(t *testing.T, path, text string) (Request, error) {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	request := Defaults()
	err := ReadFile(path, &request)
	return request, err
}
