//go:build linux

package sandbox

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience bounds a wait that should end at once.
const patience = 30 * time.Second

var python Python

func TestMain(m *testing.M) {
	var err error
	if python, err = FindPython(context.Background(), ""); err == nil && os.Getenv(hostVariable) != "" {
		err = actAsHost(Kind(os.Getenv(hostVariable)))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	m.Run()
}

// TestAsOrdinaryUser runs the whole suite again without root's rights.
func TestAsOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Log("this is that run")
		return
	}
	t.Parallel()
	const nobody = 65534
	home, err := os.MkdirTemp("", "fdegym-user-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(home)) })
	must(t, os.Chown(home, nobody, nobody))
	asNobody := func(args ...string) ([]byte, error) {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir = home
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "CI=" + os.Getenv("CI"), "TMPDIR=" + home}
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		return cmd.CombinedOutput()
	}
	_, err = asNobody("sh", "-c", "python3 -V")
	need(t, "a Python that other users can run", err)

	suite := filepath.Join(home, "bin", "sandbox.test")
	must(t, os.Mkdir(filepath.Dir(suite), 0o755))
	must(t, exec.CommandContext(t.Context(), "install", "-m", "755", testBinary(t), suite).Run())
	if out, err := asNobody(suite, "-test.timeout=4m"); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

// variant is a kind, and for Landlock the version that the kernel is taken to have.
type variant struct {
	kind Kind
	abi  int
}

var (
	mainKinds = []variant{{kind: Bwrap}, {kind: Landlock}, {kind: None}}
	confining = []variant{{kind: Bwrap}, {kind: Landlock}, {kind: Landlock, abi: abiTCP}}
)

func (v variant) String() string {
	if v.abi != 0 {
		return fmt.Sprint(v.kind, v.abi)
	}
	return string(v.kind)
}

var (
	landlockStart sync.Mutex // guards landlockABI
	probes        = map[Kind]func() error{Bwrap: probeOnce(Bwrap), Landlock: probeOnce(Landlock), None: probeOnce(None)}
)

func probeOnce(kind Kind) func() error {
	return sync.OnceValue(func() error {
		landlockStart.Lock()
		defer landlockStart.Unlock()
		return probe(context.Background(), kind, python)
	})
}

// need skips a test that this machine cannot run, except in CI, where nothing may be missing.
func need(t testing.TB, what string, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("CI needs %s: %v", what, err)
	} else if err != nil {
		t.Skipf("needs %s: %v", what, err)
	}
}

func needKind(t testing.TB, kind Kind) {
	t.Helper()
	if kind == None {
		must(t, probes[kind]())
	}
	need(t, string(kind), probes[kind]())
}

func each(t *testing.T, variants []variant, test func(*testing.T, variant)) {
	t.Parallel()
	for _, v := range variants {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			needKind(t, v.kind)
			test(t, v)
		})
	}
}

// box is a sandbox that fails its test on any error.
type box struct {
	*Sandbox
	t testing.TB
}

func (v variant) start(t testing.TB, spec Spec) box {
	t.Helper()
	spec.Kind, spec.Python = v.kind, python
	spec.Dir, spec.TempDir = cmp.Or(spec.Dir, t.TempDir()), t.TempDir()
	if v.kind == Landlock {
		landlockStart.Lock()
		defer landlockStart.Unlock()
		if v.abi != 0 {
			defer takeABI(v.abi)()
		}
	}
	s, err := Start(t.Context(), spec)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return box{s, t}
}

func takeABI(abi int) (restore func()) {
	kernel := landlockABI
	landlockABI = func() (int, error) { return abi, nil }
	return func() { landlockABI = kernel }
}

func shell(script string, args ...string) Command {
	return Command{Args: append([]string{"sh", "-c", script, "sh"}, args...)}
}

func snippet(code string) Command {
	return Command{Args: []string{"python3", "-S", "-c", code}}
}

func (b box) run(c Command) Result {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), patience)
	defer cancel()
	result, err := b.Exec(ctx, c)
	if err != nil {
		b.t.Fatalf("%.200q: %v\n%.500s", c.Args, err, result.Output)
	}
	return result
}

// prints checks that a command succeeds with this output, but for the space around it.
func (b box) prints(c Command, want string) {
	b.t.Helper()
	if r := b.run(c); r.ExitCode != 0 || strings.TrimSpace(string(r.Output)) != want {
		b.t.Errorf("%.200q: exit %d with %.500q, want 0 with %q", c.Args, r.ExitCode, r.Output, want)
	}
}

// fails checks that a command exits with this code, having mentioned the cause.
func (b box) fails(c Command, code int, cause string) Result {
	b.t.Helper()
	r := b.run(c)
	if r.ExitCode != code || !strings.Contains(string(r.Output), cause) {
		b.t.Errorf("%.200q: exit %d with %.500q, want %d with %q", c.Args, r.ExitCode, r.Output, code, cause)
	}
	return r
}

func (b box) stillWorks() {
	b.t.Helper()
	b.prints(shell("echo fine"), "fine")
}

// Scripts that leave a cat on their standard input and output.
const (
	backgroundCat = `exec 3<&0; cat <&3 &`
	detachedCat   = `exec 3<&0; (trap '' TERM HUP; setsid cat <&3 &)`
)

// witness is a pair of pipes to a cat: an echo proves that it lives, and the pipe's end that it died.
type witness struct {
	t             testing.TB
	stdin, stdout *os.File // the cat's ends
	to, from      *os.File
	lines         *bufio.Reader
}

func newWitness(t testing.TB) *witness {
	w := &witness{t: t}
	var err error
	w.stdin, w.to, err = os.Pipe()
	must(t, err)
	w.from, w.stdout, err = os.Pipe()
	must(t, err)
	t.Cleanup(func() { closeFiles(w.stdin, w.stdout, w.to, w.from) })
	must(t, w.from.SetReadDeadline(time.Now().Add(patience)))
	w.lines = bufio.NewReader(w.from)
	return w
}

func (w *witness) attach(c Command) Command {
	c.Stdin, c.Stdout = w.stdin, w.stdout
	return c
}

func (b box) leave(script string) *witness {
	b.t.Helper()
	w := newWitness(b.t)
	b.prints(w.attach(shell(script)), "")
	w.lives()
	return w
}

func (w *witness) says(want string) {
	w.t.Helper()
	if line, err := w.lines.ReadString('\n'); line != want+"\n" {
		w.t.Fatalf("heard %q, %v; want %q", line, err, want)
	}
}

func (w *witness) lives() {
	w.t.Helper()
	_, err := w.to.WriteString("alive\n")
	must(w.t, err)
	w.says("alive")
}

func (w *witness) dies() {
	w.t.Helper()
	closeFiles(w.stdout)
	if line, err := w.lines.ReadString('\n'); !errors.Is(err, io.EOF) {
		w.t.Fatalf("the process did not die: heard %q, %v", line, err)
	}
}

// outcome is what Exec returned.
type outcome struct {
	Result
	err error
}

func (b box) begin(ctx context.Context, c Command) <-chan outcome {
	done := make(chan outcome, 1)
	go func() {
		result, err := b.Exec(ctx, c)
		done <- outcome{result, err}
	}()
	return done
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mentions(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %v does not mention %q", err, part)
		}
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// write makes an executable file, and the folders above it.
func write(t testing.TB, path, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	// A child forked while the file is open for writing would keep it from being run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	must(t, os.WriteFile(path, []byte(text), 0o755))
	return path
}

func testBinary(t testing.TB) string {
	path, err := os.Executable()
	must(t, err)
	return path
}
