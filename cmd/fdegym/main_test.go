package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"fdegym": main}) }

// TestScripts runs each file of testdata as a user at a shell would, beside the test cases.
func TestScripts(t *testing.T) {
	python, err := sandbox.FindPython(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("FDEGYM_PYTHON", python.Executable)
			// A script's own folder is too deep for a socket's path.
			env.Setenv("TMPDIR", os.TempDir())
			_, err := scenariotest.Copy(env.WorkDir)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "json": checkJSON, "remember": remember,
			"clickhouse": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Setenv("FDEGYM_CLICKHOUSE_URL", clickhousetest.URL(t))
			},
			"model": func(ts *testscript.TestScript, _ bool, args []string) {
				for name, value := range modeltest.Play(t, stepsIn(ts.ReadFile(args[0]))...).Env() {
					ts.Setenv(name, value)
				}
			},
		},
	})
}

// status CODE ARG… runs fdegym and checks its exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("fdegym", args[1:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

// pick reads the last command's JSON by a gjson path. Several lines of it count as a list.
func pick(ts *testscript.TestScript, path string) gjson.Result {
	text := ts.ReadFile("stdout")
	if !json.Valid([]byte(text)) {
		path = ".." + path
	}
	return gjson.Get(text, path)
}

// json PATH WANT compares a part of the last command's JSON. It leaves that output in place.
func checkJSON(ts *testscript.TestScript, _ bool, args []string) {
	if got := gjson.Get(pick(ts, args[0]).Raw, "@ugly").Raw; got != args[1] {
		ts.Fatalf("%s is %s, want %s", args[0], got, args[1])
	}
}

// remember NAME PATH keeps a part of the last command's JSON in a variable.
func remember(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], pick(ts, args[1]).String())
}

// stepsIn reads a model's replies, one a line: "$ COMMAND", "! STATUS CODE", or words.
func stepsIn(text string) (steps []modeltest.Step) {
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		step, status, code := modeltest.Say(line), 0, ""
		if command, found := strings.CutPrefix(line, "$ "); found {
			step = modeltest.Command(command)
		} else if _, err := fmt.Sscanf(line, "! %d %s", &status, &code); err == nil {
			step = modeltest.Fail(status, code, "refused")
		}
		steps = append(steps, step)
	}
	return steps
}
