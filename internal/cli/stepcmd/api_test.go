package stepcmd_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
)

var update = flag.Bool("update", false, "rewrite the OpenAPI description in schemas/openapi")

func (u *user) request(method, url, bearer, body string, status int) string {
	u.Helper()
	request, err := http.NewRequestWithContext(u.Context(), method, url, strings.NewReader(body))
	u.Must(err)
	request.Header = http.Header{"Authorization": {"Bearer " + bearer}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	u.Must(err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if u.Must(err); response.StatusCode != status {
		u.Fatalf("%s %s: %s, want %d\n%.2000s", method, url, response.Status, status, reply)
	}
	return string(reply)
}

func (u *user) post(url, body string, status int) string {
	u.Helper()
	return u.request(http.MethodPost, url, token, body, status)
}

func TestResetStepSubmit(t *testing.T) {
	u := newUser(t, nil)
	url, stop := u.Serve("api", "--scenarios", "cases", "--name", "training", "--max-runs", "1")
	u.JSON(u.request(http.MethodGet, url+"/v1/tasks", token, "", 200), `tasks.#(task=="plain/steep").levels`, `["L0","L3"]`)
	u.request(http.MethodPost, url+"/v1/reset", "wrong", `{"task": "plain"}`, 401)
	u.Contains(u.post(url+"/v1/reset", `{"task": "plian"}`, 422), "plain")
	u.post(url+"/v1/reset", `{"task": "plain", "sandbox": "none"}`, 422)
	u.post(url+"/v1/runs/abc-1/step", `{"tool": "list_files"}`, 404)

	reset := u.post(url+"/v1/reset", `{"task": "plain", "agent": "policy", "world_seed": 4}`, 200)
	run := "/v1/runs/" + u.SubmitAtEnd(gjson.Get(reset, "run").Str)
	u.JSON(reset, "tools.#.name", `["run_command","read_file","write_file","edit_file","list_files"]`)
	u.post(url+"/v1/reset", `{"task": "plain"}`, 429)

	seen := reset
	step := func(body string, parts ...string) {
		t.Helper()
		reply := u.post(url+run+"/step", body, 200)
		u.Contains(reply, parts...)
		seen += reply
	}
	for range 2 { // the second is not charged
		step(`{"id": "q1", "tool": "run_command", "arguments": {"command": "`+question+`"}}`, "3 euros", "09:30", `"failed":false`)
	}
	step(`{"tool": "write_file", "arguments": {"path": "large.txt", "content": "`+strings.Repeat("x", 2<<20)+`"}}`, "wrote 2097152 bytes")
	step(`{"tool": "write_file", "arguments": {"path": "system/fees.py", "content": `+strconv.Quote(strings.Replace(solution, "3", "9", 1))+`}}`, "wrote")
	step(`{"tool": "read_file", "arguments": "{\"path\": \"system/fees.py\"}"}`, "9 * kilos")
	step(`{"tool": "read_file", "arguments": "{broken"}`, "not valid JSON", `"failed":true`, `"done":false`)
	step(`{"tool": "guess"}`, "unknown tool", `"failed":true`)

	stop() // the run outlives its server
	url, _ = u.Serve("api", "--scenarios", "cases")
	step(`{"tool": "edit_file", "arguments": {"path": "system/fees.py", "old_text": "9", "new_text": "3"}}`, "replaced 1")
	step(`{"tool": "list_files"}`, "large.txt")
	u.RevealsNothing(seen)
	u.JSON(u.post(url+run+"/submit", "", 200), "[status,reward,resolved]", `["scored",0.99,true]`)
	step(`{"tool": "list_files"}`, `"done":true`)
	u.JSON(u.Fdegym(0, "score", "training", "--runs", "--json").Stdout, "runs.#.[agent,world_seed,score]", `[["policy",4,0.99]]`)
}

func TestARunSubmittedElsewhereFreesItsSeat(t *testing.T) {
	u := newUser(t, nil)
	url, _ := u.Serve("api", "--scenarios", "cases", "--max-runs", "1")
	for range 2 {
		run := u.SubmitAtEnd(gjson.Get(u.post(url+"/v1/reset", `{"task": "plain"}`, 200), "run").Str)
		u.post(url+"/v1/reset", `{"task": "plain"}`, 429)
		u.Fdegym(0, "submit", run)
	}
}

func TestTheOpenAPIFileIsWhatTheServerDescribes(t *testing.T) {
	const path = "../../../schemas/openapi/steps.json"
	u := newUser(t, nil)
	url, _ := u.Serve("api", "--scenarios", "cases")
	var served bytes.Buffer
	u.Must(json.Indent(&served, []byte(u.request(http.MethodGet, url+"/openapi.json", "", "", 200)), "", "  "))
	if served.WriteByte('\n'); *update {
		u.Must(os.WriteFile(path, served.Bytes(), 0o644))
	}
	stored, err := os.ReadFile(path)
	u.Must(err)
	if diff := cmp.Diff(string(stored), served.String()); diff != "" {
		t.Errorf("run this test with -update:\n%s", diff)
	}
}
