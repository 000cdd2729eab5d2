//go:build linux

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

const (
	hostVariable = "SANDBOX_TEST_HOST"
	ctrlC        = "\x03"
)

func TestBackgroundProcessesLiveUntilClose(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		witnesses := []*witness{b.leave(backgroundCat), b.leave(detachedCat), newWitness(t)}
		foreground := b.begin(t.Context(), witnesses[2].attach(shell("cat")))
		b.stillWorks()
		for _, w := range witnesses {
			w.lives()
		}
		processes := b.tree.all()
		if len(processes) < len(witnesses) {
			t.Fatalf("only %d processes are inside", len(processes))
		}
		must(t, b.Close())
		for _, p := range processes {
			if now, ok := readTask(p.id); ok && !now.exited() {
				t.Errorf("process %d outlived Close", p.id)
			}
		}
		for _, w := range witnesses {
			w.dies()
		}
		_, execErr := b.Exec(t.Context(), shell("true"))
		_, pauseErr := b.Pause(t.Context())
		for _, err := range []error{(<-foreground).err, execErr, pauseErr} {
			if !errors.Is(err, ErrBroken) {
				t.Errorf("after Close: %v", err)
			}
		}
		if left, _ := os.ReadDir(b.spec.TempDir); len(left) != 0 {
			t.Errorf("left in TempDir: %v", left)
		}
	})
}

func TestBackgroundProcessMayKeepPrinting(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		w := v.start(t, Spec{}).leave(`exec 3<&0; while read -r line; do echo log >&2; echo "$line"; done <&3 &`)
		w.lives()
	})
}

func TestLosingTheSupervisorBreaksTheSandbox(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		w := b.leave(detachedCat)
		must(t, syscall.Kill(b.tree.root, syscall.SIGKILL))
		w.dies()
		if _, err := b.Exec(t.Context(), shell("true")); !errors.Is(err, ErrBroken) {
			t.Errorf("got %v", err)
		}
	})
}

func TestSupervisorIsOutOfReach(t *testing.T) {
	each(t, confining, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		b.prints(snippet(`
import ctypes, fcntl, os, resource, signal
boss = os.getppid()
def attempt(action, *args):
    try: action(*args)
    except OSError: pass
for number in signal.valid_signals():
    attempt(os.kill, boss, number)
    attempt(lambda: signal.pidfd_send_signal(os.pidfd_open(boss), number))
    if boss != 1: attempt(os.killpg, boss, number)
attempt(resource.prlimit, boss, resource.RLIMIT_NOFILE, (0, 0))
attempt(lambda: print("opened", open(f"/proc/{boss}/mem", "r+b")))
attempt(lambda: print("opened", open(f"/proc/{boss}/oom_score_adj", "w")))
r, w = os.pipe()
attempt(fcntl.fcntl, r, fcntl.F_SETOWN, boss)
fcntl.fcntl(r, fcntl.F_SETFL, os.O_ASYNC)
os.write(w, b"raises SIGIO")
PTRACE_ATTACH = 16
print(ctypes.CDLL(None).ptrace(PTRACE_ATTACH, boss, 0, 0))`), "-1")
		b.stillWorks()
	})
}

// Only bubblewrap has a PID namespace, in which a signal to everyone is safe to try.
func TestSupervisorSurvivesBroadcasts(t *testing.T) {
	each(t, []variant{{kind: Bwrap}}, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		own, err := os.Readlink("/proc/self/ns/pid")
		must(t, err)
		const inOwnNamespace = `ns=$(readlink /proc/self/ns/pid) && [ "$ns" != "$1" ] || exit 1;`
		w := b.leave(detachedCat)
		b.prints(shell(inOwnNamespace+"kill -KILL -1", own), "")
		w.dies()

		// This stops new commands, some before they exec, while the supervisor waits for that.
		w = newWitness(t)
		done := b.begin(t.Context(), w.attach(shell(inOwnNamespace+`echo ready; until [ -e enough ]; do kill -STOP -1 2>&-; done`, own)))
		w.says("ready")
		for range 5 {
			b.run(Command{Args: []string{"true"}, Timeout: 10 * time.Millisecond})
		}
		write(t, filepath.Join(b.spec.Dir, "enough"), "")
		must(t, (<-done).err)
		b.stillWorks()
	})
}

// actAsHost stands in for fdegym. It keeps a cat inside, and reports each Ctrl-C.
func actAsHost(kind Kind) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	s, err := Start(context.Background(), Spec{Kind: kind, Python: python, Dir: dir, TempDir: dir})
	if err != nil {
		return err
	}
	go func() {
		for range interrupts {
			fmt.Println("interrupted")
		}
	}()
	c := shell(`setsid sleep 600 & exec cat`)
	c.Stdin, c.Stdout = os.Stdin, os.Stdout
	result, err := s.Exec(context.Background(), c)
	return errors.Join(fmt.Errorf("the cat ended: %+v", result), err)
}

func TestCtrlCStaysOutsideAndAllDiesWithTheHost(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		keyboard, terminal, err := pty.Open()
		must(t, err)
		defer closeFiles(keyboard, terminal)
		w := newWitness(t)
		host := exec.CommandContext(t.Context(), testBinary(t))
		host.Dir = t.TempDir()
		host.Env = []string{hostVariable + "=" + string(v.kind), "PATH=" + filepath.Dir(python.Executable) + ":" + os.Getenv("PATH")}
		host.Stdin, host.Stdout, host.Stderr, host.ExtraFiles = w.stdin, w.stdout, w.stdout, []*os.File{terminal}
		host.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 3}
		must(t, host.Start())
		w.lives()

		_, err = keyboard.WriteString(ctrlC)
		must(t, err)
		w.says("interrupted")
		w.lives()

		must(t, host.Process.Kill())
		mentions(t, host.Wait(), "killed")
		w.dies()
	})
}
