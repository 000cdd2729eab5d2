package stepcmd_test

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/cli"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

// TestMain puts this binary on the PATH as fdegym.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"fdegym": func() { os.Exit(cli.Main()) }})
}

const (
	token = "test-token"
	// solution gets every fee right, and so scores 0.99 after one question to Ana.
	solution = "def fee(kilos):\n    return 5 if kilos <= 2 else 3 * kilos\n"
	question = "bin/ask ana 'What is the rate?'"
	patience = 3 * time.Minute
)

// user has a folder of their own, with the test cases in it.
type user struct {
	*testing.T
	dir string
	env []string
}

func newUser(t *testing.T, edits scenariotest.Edits) *user {
	t.Helper()
	t.Parallel()
	u := &user{T: t, dir: filepath.Dir(scenariotest.Dir(t, edits)), env: []string{"FDEGYM_API_TOKEN=" + token, "TERM=xterm"}}
	for _, name := range []string{"PATH", "HOME", "TMPDIR", "FDEGYM_PYTHON", "GOCOVERDIR"} {
		if value, set := os.LookupEnv(name); set {
			u.env = append(u.env, name+"="+value)
		}
	}
	return u
}

func (u *user) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(u.Context(), patience)
	u.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "fdegym", args...)
	cmd.Dir, cmd.Env = u.dir, u.env
	return cmd
}

type output struct{ stdout, stderr string }

// pipe runs fdegym on some input, and checks its exit status.
func (u *user) pipe(stdin string, status int, args ...string) output {
	u.Helper()
	var stdout, stderr bytes.Buffer
	cmd := u.command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		u.Fatalf("fdegym %q: %v, want exit status %d\n%.2000s%.2000s", args, err, status, &stdout, &stderr)
	}
	return output{stdout.String(), stderr.String()}
}

func (u *user) run(status int, args ...string) output {
	u.Helper()
	return u.pipe("", status, args...)
}

func (u *user) start(flags ...string) string {
	u.Helper()
	return u.submitAtEnd(strings.TrimSuffix(u.run(0, append([]string{"start", "plain", "--scenarios", "cases"}, flags...)...).stdout, "\n"))
}

// submitAtEnd keeps a test that fails from leaving a holder behind.
func (u *user) submitAtEnd(run string) string {
	u.Cleanup(func() {
		if u.Failed() {
			cmd := exec.CommandContext(context.Background(), "fdegym", "submit", run)
			cmd.Dir, cmd.Env = u.dir, u.env
			_ = cmd.Run()
		}
	})
	return run
}

// serve starts a server on a free port, and returns its URL and what stops it.
func (u *user) serve(args ...string) (url string, stop func()) {
	u.Helper()
	cmd := u.command(append(args, "--addr", "127.0.0.1:0")...)
	cmd.Stderr = u.Output()
	stdout, err := cmd.StdoutPipe()
	u.must(err)
	u.must(cmd.Start())
	u.Cleanup(func() { _ = cmd.Wait() })
	url, err = bufio.NewReader(stdout).ReadString('\n')
	u.must(err)
	return strings.TrimSpace(url), func() {
		u.must(cmd.Process.Signal(syscall.SIGTERM))
		u.must(cmd.Wait())
	}
}

// trace picks from a run's events by a gjson path.
func (u *user) trace(run, path string) string {
	u.Helper()
	return gjson.Get(u.run(0, "show", run, "--json").stdout, ".."+path).Raw
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) contains(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			u.Errorf("no %q in:\n%.4000s", part, text)
		}
	}
}

func (u *user) json(document, path, want string) {
	u.Helper()
	if got := gjson.Get(gjson.Get(document, path).Raw, "@ugly").Raw; got != want {
		u.Errorf("%s is %s, want %s, in:\n%.2000s", path, got, want, document)
	}
}

// revealsNothing looks for the plain case's fact ids, Ana's price and any score.
func (u *user) revealsNothing(text string) {
	u.Helper()
	for _, secret := range []string{"F_rate", "F_minimum", `"charge"`, ":0.01,", " 0.01", "0.99", "kpi"} {
		if strings.Contains(text, secret) {
			u.Errorf("%q is shown before submission, in:\n%s", secret, text)
		}
	}
}

func (u *user) eventually(what string, holds func() bool) {
	u.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.Fatal("gave up waiting until " + what)
		}
	}
}

// holders lists the lock files of the runs that are held.
func (u *user) holders() []string {
	locks, err := filepath.Glob(filepath.Join(u.dir, ".fdegym/streams/*/[^.]*/owner.lock"))
	u.must(err)
	return locks
}
