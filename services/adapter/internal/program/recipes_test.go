//go:build programs

package program_test

import (
	"bytes"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/pkg/model/modeltest"
)

// TestRecipes follows the manual's recipes to the letter. Each program runs one command, in the
// sandbox, for a model that is a local server.
func TestRecipes(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/models.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)### Recipes.*?```sh\n(.*?)```.*?```yaml\n(.*?)```").FindSubmatch(manual)
	if blocks == nil {
		t.Fatal("the manual has no recipes")
	}
	dir := t.TempDir()
	binary := filepath.Join(dir, "fdegym")
	output(t, "", nil, "go", "build", "-o", binary, "github.com/fdegym/fdegym/cmd/fdegym")
	output(t, dir, nil, "sh", "-ec", string(blocks[1]))
	if err := os.WriteFile(filepath.Join(dir, "agents.yaml"), blocks[2], 0o600); err != nil {
		t.Fatal(err)
	}

	const command = `"echo made by $((6 * 7)) | tee note.txt"`
	scripts := map[string][2]modeltest.Step{
		"completions": {modeltest.Use("bash", `{"command":`+command+`}`), modeltest.Use("bash", `{"command":"echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"}`)},
		"messages":    {modeltest.Use("Bash", `{"command":`+command+`}`), modeltest.Say("Done.")},
		"responses":   {modeltest.Use("exec_command", `{"cmd":`+command+`}`), modeltest.Say("Done.")},
	}
	server := modeltest.Serve(t, func(_ int, request modeltest.Request) modeltest.Step {
		script := scripts[path.Base(request.Path)]
		if strings.Contains(request.Body, "note.txt") {
			return script[1]
		}
		return script[0]
	})
	environment := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
	for name, value := range server.Env() {
		environment = append(environment, name+"="+value)
	}

	runs := gjson.Get(output(t, dir, environment, binary, "run", "--limit", "1", "--plan", "agents.yaml", "--max-time", "5m", "--json"), "runs").Array()
	if len(runs) != len(scripts) {
		t.Fatalf("runs: %v", runs)
	}
	for _, run := range runs {
		t.Run(run.Get("agent").Str, func(t *testing.T) {
			if run.Get("[status,attempts,turns]").Raw != `["scored",1,2]` || run.Get("usd").Num <= 0 {
				t.Errorf("result: %s", run.Raw)
			}
			trace := output(t, dir, environment, binary, "show", run.Get("run").Str, "--json")
			for query, want := range map[string]string{
				`..#(kind=="tool_call").data.output`:  "made by 42",
				`..#(kind=="notice")#.data.text`:      "exited with code 0",
				`..#(kind=="delivered").data.changes`: "note.txt",
			} {
				if got := gjson.Get(trace, query).Raw; !strings.Contains(got, want) {
					t.Errorf("%s is %s, want %q in it", query, got, want)
				}
			}
			if strings.Contains(trace, modeltest.Key) {
				t.Error("the key is in the trace")
			}
		})
	}
}

func output(t *testing.T, dir string, environment []string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, environment, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", args, err, stdout, &stderr)
	}
	return string(stdout)
}
