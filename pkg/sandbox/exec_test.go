//go:build linux

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

func TestExec(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		b.prints(shell(`echo one; echo two >&2; echo three >/dev/stdout; cat`), "one\ntwo\nthree")
		b.prints(shell(`printf '\377\376\000'`), "\xff\xfe\x00")
		b.prints(shell(`printf '[%s]' "$@"`, "", "a b", "$HOME", "\xff"), "[][a b][$HOME][\xff]")
		b.prints(shell(`echo ${#1}`, strings.Repeat("x", 100_000)), "100000")
		b.prints(shell(`ls /dev/fd/0 /dev/fd/3 /dev/fd/4 /dev/fd/5 2>/dev/null || true`), "/dev/fd/0")

		b.prints(shell(`mkdir sub && echo kept >sub/file`), "")
		b.prints(Command{Args: []string{"cat", "file"}, Dir: "sub"}, "kept")
		if text, err := os.ReadFile(filepath.Join(b.spec.Dir, "sub", "file")); string(text) != "kept\n" {
			t.Errorf("the host reads %q, %v", text, err)
		}
	})
}

func TestFaultsAreResults(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		b.prints(shell(`echo text >plain; mkfifo -m 755 fifo`), "")
		b.fails(shell("echo why; exit 3"), 3, "why")
		b.fails(shell("kill -SEGV $$"), 139, "")
		b.fails(shell("kill -KILL 0"), 137, "")
		b.fails(Command{Args: []string{"no-such-program"}}, 127, "no-such-program: No such file")
		b.fails(Command{Args: []string{"./plain"}}, 126, "Permission denied")
		b.fails(Command{Args: []string{"./fifo"}}, 126, "Permission denied")
		b.fails(Command{Args: []string{"true"}, Dir: "nowhere"}, 126, "nowhere: No such file")
		b.fails(Command{Args: []string{"true"}, Dir: "plain"}, 126, "Not a directory")
		b.fails(Command{Args: []string{"true"}, Env: []string{"=x"}}, 126, "NAME=value")
		b.fails(Command{Args: []string{"true"}, Terminal: true}, 126, "ioctl")
		b.fails(Command{}, 126, "no program")
		b.fails(shell("a\x00b"), 126, "NUL")
		b.fails(shell(strings.Repeat("x", maxCommandBytes/2)), 126, "too long")
		b.fails(shell(strings.Repeat("x", maxCommandBytes)), 126, "too long")
		b.stillWorks()
	})
}

func TestEnvironmentIsClean(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		got := strings.Fields(string(b.run(Command{Args: []string{"env"}, Env: []string{"B=first", "B=own=1"}}).Output))
		slices.Sort(got)
		want := []string{
			"B=own=1", "GIT_CONFIG_NOSYSTEM=1", "HOME=" + b.spec.TempDir, "LANG=C.UTF-8",
			"PATH=" + b.private + ":/usr/local/bin:/usr/bin:/bin", "PYTHONDONTWRITEBYTECODE=1", "TMPDIR=" + b.spec.TempDir,
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestOrdinaryToolsRun(t *testing.T) {
	each(t, withControl, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		b.prints(shell(`echo 1 2 | awk '{print $1 + $2}'`), "3")
		b.prints(Command{Args: []string{"bash", "-c", "cat <(echo a) - <<<b"}}, "a\nb")
		b.prints(shell(`set -e; mkdir a; echo 'echo ran' >a/run; chmod 750 a/run; touch -d 2001-02-03 a/run
			cp -a a b; sed -i s/ran/copied/ b/run; tar cf "$TMPDIR/a.tar" a; rm -r a; tar xf "$TMPDIR/a.tar"
			mv b/run "$TMPDIR"; ln -s a link; stat -c '%a %.10y' link/run; "$TMPDIR/run"`), "750 2001-02-03\ncopied")
		b.prints(shell(`sleep 600 & kill $!; wait $! 2>/dev/null; echo $?; timeout 0.01 sleep 600; echo $?`), "143\n124")
		b.prints(snippet(`
import os, shutil, sqlite3, subprocess, sys, threading
db = sqlite3.connect("a.db", check_same_thread=False)
db.executescript("pragma journal_mode=wal; create table t(n); insert into t values (20), (22)")
thread = threading.Thread(target=lambda: print(*db.execute("select sum(n) from t").fetchone()))
thread.start(), thread.join()
shutil.copytree("a", "c")
print(subprocess.getoutput("c/run"), "%d.%d.%d" % sys.version_info[:3])`), "42\nran "+python.Version)
	})
}

func TestNodeRuns(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		node, err := exec.LookPath("node")
		need(t, "Node.js", err)
		node, err = filepath.EvalSymlinks(node)
		must(t, err)
		b := v.start(t, Spec{ReadOnly: []string{filepath.Dir(node)}})
		const script = `require("child_process").exec("echo 42", (err, out) => console.log(err ?? out))`
		b.prints(Command{Args: []string{node, "-e", script}}, "42")
	})
}

func TestCommandsRunTogether(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		w := newWitness(t)
		b.begin(t.Context(), w.attach(shell("cat")))
		w.lives()
		var running []<-chan outcome
		for i := range 20 {
			running = append(running, b.begin(t.Context(), shell(`echo $1; exit $1`, fmt.Sprint(i))))
		}
		for i, done := range running {
			if o := <-done; o.err != nil || o.ExitCode != i || string(o.Output) != fmt.Sprintln(i) {
				t.Errorf("command %d gave %+v", i, o)
			}
		}
	})
}

func TestCancelKillsTheCommandsGroup(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b, w := v.start(t, Spec{}), newWitness(t)
		ctx, cancel := context.WithCancel(t.Context())
		done := b.begin(ctx, w.attach(shell(backgroundCat+"sleep 600")))
		w.lives()
		cancel()
		if o := <-done; !errors.Is(o.err, context.Canceled) {
			t.Errorf("got %+v", o)
		}
		w.dies()
		b.stillWorks()
	})
}

func TestTerminal(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		keyboard, terminal, err := pty.Open()
		must(t, err)
		defer closeFiles(keyboard, terminal)
		c := shell(`test -t 0 && printf ready >/dev/tty && exec sleep 600; printf wrong`)
		c.Stdin, c.Stdout, c.Stderr, c.Terminal, c.Timeout = terminal, terminal, terminal, true, patience
		done := b.begin(t.Context(), c)
		screen := make([]byte, len("ready"))
		if _, err := io.ReadFull(keyboard, screen); string(screen) != "ready" {
			t.Fatalf("the terminal shows %q, %v", screen, err)
		}
		_, err = keyboard.WriteString(ctrlC)
		must(t, err)
		if o := <-done; o.err != nil || o.ExitCode != 130 {
			t.Errorf("after Ctrl-C on its own terminal: %+v", o)
		}
		c.Args, c.Timeout = []string{"no-such-program"}, time.Minute
		b.fails(c, 127, "No such file")
	})
}

func TestGitRuns(t *testing.T) {
	each(t, confining, func(t *testing.T, v variant) {
		_, err := os.Stat("/usr/bin/git")
		need(t, "git", err)
		v.start(t, Spec{}).prints(shell(`git init -q && touch a && git add a && git status --short`), "A  a")
	})
}
