//go:build programs

package stepcmd_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/fdegym/fdegym/pkg/model/modeltest"
)

// TestTheManual runs the manual's examples as one script. Two of them install the official Python
// client of MCP, and work a task with it over stdio and over HTTP.
func TestTheManual(t *testing.T) {
	u := newUser(t, nil)
	manual, err := os.ReadFile("../../../docs/agents.md")
	u.Must(err)
	var script strings.Builder
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(manual, -1) {
		script.Write(block[1])
	}
	constraints, err := filepath.Abs("testdata/constraints.txt")
	u.Must(err)
	u.Env = append(u.Env, "PIP_CONSTRAINT="+constraints)
	for _, variable := range os.Environ() {
		if strings.HasPrefix(variable, "PIP_") || strings.HasPrefix(variable, "SSL_") {
			u.Env = append(u.Env, variable)
		}
	}
	for name, value := range modeltest.Serve(t, func(int, modeltest.Request) modeltest.Step { return modeltest.Say("Done.") }).Env() {
		u.Env = append(u.Env, name+"="+value)
	}

	// A file, since a server that a failed example leaves behind would hold a pipe open.
	printed, err := os.Create(filepath.Join(u.Dir, "printed"))
	u.Must(err)
	defer printed.Close()
	shell := exec.CommandContext(t.Context(), "sh", "-ec", script.String())
	shell.Dir, shell.Env, shell.Stdout, shell.Stderr = u.Dir, u.Env, printed, printed
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	u.Must(shell.Start())
	defer func() { _ = syscall.Kill(-shell.Process.Pid, syscall.SIGTERM) }()
	failure := shell.Wait()
	text, err := os.ReadFile(printed.Name())
	if u.Must(err); failure != nil {
		t.Fatalf("%v\n%s", failure, text)
	}
	u.Contains(string(text), "Highest possible cost", "\nreward 0", "call the submit tool", "\nscore 0", "TASK.md\t")
	u.JSON(u.Fdegym(0, "score", "by-step", "--runs", "--json").Stdout, `runs.#(agent=="mcp")#.status`, `["scored","scored"]`)
	u.Contains(u.Fdegym(0, "query", "--json", "select data from events where kind = 'delivered'").Stdout, "advice.md")
}
