// Package clitest runs fdegym in tests as a user would: as a process, in a folder of their own.
package clitest

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/internal/cli"
	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

// Main is a TestMain that puts the test binary on the PATH as fdegym.
func Main(m *testing.M) {
	testscript.Main(m, map[string]func(){"fdegym": func() { os.Exit(cli.Main()) }})
}

const (
	// Solution gets every fee of plain/base right, and so scores 0.99 after the Question.
	Solution = "def fee(kilos):\n    return 5 if kilos <= 2 else 3 * kilos\n"
	// Question asks Ana for the rate.
	Question = "bin/ask ana 'What is the rate?'"
	// Patience is how long anything may take on a busy machine.
	Patience = 3 * time.Minute
)

// User has a folder of their own, with the test cases in it.
type User struct {
	testing.TB
	Dir string
	Env []string
}

// New makes a test a parallel one.
func New(t testing.TB, edits scenariotest.Edits) *User {
	t.Helper()
	if test, isTest := t.(*testing.T); isTest {
		test.Parallel()
	}
	u := &User{TB: t, Dir: filepath.Dir(scenariotest.Dir(t, edits)), Env: []string{"FDEGYM_DASHBOARD_ADDR=127.0.0.1:0", "TERM=xterm"}}
	for _, name := range []string{"PATH", "HOME", "TMPDIR", "FDEGYM_PYTHON", "GOCOVERDIR"} {
		if value, set := os.LookupEnv(name); set {
			u.Env = append(u.Env, name+"="+value)
		}
	}
	return u
}

// Command prepares a run of fdegym, which ends with the test.
func (u *User) Command(args ...string) *exec.Cmd {
	limit := Patience
	if _, isBenchmark := u.TB.(*testing.B); isBenchmark {
		limit = time.Hour
	}
	ctx, cancel := context.WithTimeout(u.Context(), limit)
	u.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "fdegym", args...)
	cmd.Dir, cmd.Env = u.Dir, u.Env
	return cmd
}

// Printed is what a command printed.
type Printed struct{ Stdout, Stderr string }

// Pipe runs fdegym on some input, and checks its exit status.
func (u *User) Pipe(stdin string, status int, args ...string) Printed {
	u.Helper()
	var stdout, stderr bytes.Buffer
	cmd := u.Command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		u.Fatalf("fdegym %q: %v, want exit status %d\n%.2000s%.2000s", args, err, status, &stdout, &stderr)
	}
	return Printed{stdout.String(), stderr.String()}
}

// Fdegym is Pipe with no input.
func (u *User) Fdegym(status int, args ...string) Printed {
	u.Helper()
	return u.Pipe("", status, args...)
}

// Start starts a run of the plain case, and returns its id.
func (u *User) Start(flags ...string) string {
	u.Helper()
	return u.SubmitAtEnd(strings.TrimSuffix(u.Fdegym(0, append([]string{"start", "plain", "--scenarios", "cases"}, flags...)...).Stdout, "\n"))
}

// SubmitAtEnd keeps a test from leaving a holder behind.
func (u *User) SubmitAtEnd(run string) string {
	u.Cleanup(func() {
		if u.Failed() || len(u.Holders()) > 0 {
			cmd := exec.CommandContext(context.Background(), "fdegym", "submit", run)
			cmd.Dir, cmd.Env = u.Dir, u.Env
			_ = cmd.Run()
		}
	})
	return run
}

// Serve starts a server on a free port unless one is given, and returns its URL and what stops it.
func (u *User) Serve(args ...string) (url string, stop func()) {
	u.Helper()
	if !slices.Contains(args, "--addr") {
		args = append(args, "--addr", "127.0.0.1:0")
	}
	cmd := u.Command(args...)
	cmd.Stderr = u.Output()
	stdout, err := cmd.StdoutPipe()
	u.Must(err)
	u.Must(cmd.Start())
	u.Cleanup(func() { _ = cmd.Wait() })
	url, err = bufio.NewReader(stdout).ReadString('\n')
	u.Must(err)
	return strings.TrimSpace(url), func() {
		u.Must(cmd.Process.Signal(syscall.SIGTERM))
		u.Must(cmd.Wait())
	}
}

// Trace picks from a run's events by a gjson path.
func (u *User) Trace(run, path string) string {
	u.Helper()
	return gjson.Get(u.Fdegym(0, "show", run, "--json").Stdout, ".."+path).Raw
}

// Must ends the test on an error.
func (u *User) Must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

// Contains checks that a text has all of the parts.
func (u *User) Contains(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			u.Errorf("no %q in:\n%.4000s", part, text)
		}
	}
}

// JSON checks what a gjson path picks from a document.
func (u *User) JSON(document, path, want string) {
	u.Helper()
	if got := gjson.Get(gjson.Get(document, path).Raw, "@ugly").Raw; got != want {
		u.Errorf("%s is %s, want %s, in:\n%.2000s", path, got, want, document)
	}
}

// RevealsNothing looks for the plain case's fact ids, Ana's price and any score.
func (u *User) RevealsNothing(text string) {
	u.Helper()
	for _, secret := range []string{"F_rate", "F_minimum", `"charge"`, ":0.01,", " 0.01", "0.99", "kpi"} {
		if strings.Contains(text, secret) {
			u.Errorf("%q is shown before submission, in:\n%s", secret, text)
		}
	}
}

// Eventually waits for a condition.
func (u *User) Eventually(what string, holds func() bool) {
	u.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.Fatal("gave up waiting until " + what)
		}
	}
}

// Holders lists the lock files of the runs that are held.
func (u *User) Holders() []string {
	locks, err := filepath.Glob(filepath.Join(u.Dir, ".fdegym/streams/*/[^.]*/owner.lock"))
	u.Must(err)
	return locks
}

// JoinCluster starts NATS and ClickHouse, and points the user's commands at them.
func (u *User) JoinCluster() (natsURL string) {
	u.Helper()
	nats, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: u.TempDir(), NoSigs: true, NoLog: true,
	})
	u.Must(err)
	nats.Start()
	u.Cleanup(func() {
		nats.Shutdown()
		nats.WaitForShutdown()
	})
	if !nats.ReadyForConnections(Patience) {
		u.Fatal("NATS did not start")
	}
	u.Env = append(u.Env, "FDEGYM_NATS_URL="+nats.ClientURL(), "FDEGYM_CLICKHOUSE_URL="+clickhousetest.URL(u))
	return nats.ClientURL()
}

// Services runs the named services of the cluster, or all, until stop is called.
func (u *User) Services(names ...string) (stop func()) {
	u.Helper()
	cmd := u.Command(append([]string{"serve"}, names...)...)
	cmd.Stderr = u.Output()
	u.Must(cmd.Start())
	return func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	}
}
