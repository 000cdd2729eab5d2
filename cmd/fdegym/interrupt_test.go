package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fdegym/fdegym/pkg/model/modeltest"
	"github.com/fdegym/fdegym/pkg/scenario/scenariotest"
)

// user runs commands on one data folder.
type user struct {
	*testing.T
	cases, temp string
	env         []string
}

func newUser(t *testing.T, provider *modeltest.Server) *user {
	temp, err := os.MkdirTemp("", "u")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	u := &user{T: t, cases: scenariotest.Dir(t, nil), temp: temp}
	u.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "TMPDIR=" + temp, "FDEGYM_DATA=" + t.TempDir()}
	for name, value := range provider.Env() {
		u.env = append(u.env, name+"="+value)
	}
	return u
}

func (u *user) start(args ...string) (cmd *exec.Cmd, stdout *bytes.Buffer) {
	cmd, stdout = exec.CommandContext(u.Context(), "fdegym", args...), &bytes.Buffer{}
	cmd.Env, cmd.Dir, cmd.Stdout, cmd.Stderr = u.env, u.cases, stdout, u.Output()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		u.Fatal(err)
	}
	return cmd, stdout
}

func (u *user) pick(path string, args ...string) string {
	cmd, stdout := u.start(args...)
	_ = cmd.Wait() // the output says more
	return gjson.Get(stdout.String(), path+"|@ugly").Raw
}

func (u *user) expect(path, want string, args ...string) {
	u.Helper()
	if got := u.pick(path, args...); got != want {
		u.Fatalf("fdegym %v: %s is %s, want %s", args, path, got, want)
	}
}

// processes lists those that work in, or were told of, the user's temporary folder.
func (u *user) processes() (found []string) {
	entries, _ := filepath.Glob("/proc/[0-9]*")
	for _, entry := range entries {
		if environment, _ := os.ReadFile(entry + "/environ"); bytes.Contains(environment, []byte("TMPDIR="+u.temp)) {
			command, _ := os.ReadFile(entry + "/cmdline")
			found = append(found, strings.ReplaceAll(string(command), "\x00", " "))
		}
	}
	return found
}

func (u *user) await(what string, holds func() bool) {
	u.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.Fatalf("never %s; processes: %q", what, u.processes())
		}
	}
}

func (u *user) sleeping() bool {
	return strings.Contains(strings.Join(u.processes(), "\n"), "\nsleep 600")
}

func TestAStoppedRunLeavesNoProcessAndResumes(t *testing.T) {
	for name, c := range map[string]struct {
		signal syscall.Signal
		state  string
	}{"Ctrl-C": {syscall.SIGINT, "cancelled"}, "kill -9": {syscall.SIGKILL, "interrupted"}, "cancel": {0, "cancelled"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The second and third conversations hang, after a paid question.
			var conversations atomic.Int32
			provider := modeltest.Serve(t, func(_ int, request modeltest.Request) modeltest.Step {
				if strings.Contains(request.Body, "euros a kilo") {
					return modeltest.Say("Done.")
				}
				if n := conversations.Add(1); n == 2 || n == 3 {
					return modeltest.Command("bin/ask ana rate; setsid sleep 600 & sleep 600")
				}
				return modeltest.Command("bin/ask ana rate")
			})
			u := newUser(t, provider)
			for _, args := range [][]string{
				{"run", "--scenarios", ".", "plain/base", "-m", "openai/small", "-k", "2", "-n", "1", "--name", "cut"}, {"resume", "cut"},
			} {
				cmd, _ := u.start(args...)
				u.await("slept", u.sleeping)
				u.await("showed as running", func() bool {
					return u.pick("0.[state,scored,pending]", "status", "cut", "--json") == `["running",1,1]`
				})
				if second, _ := u.start("resume", "cut"); second.Wait() == nil || second.ProcessState.ExitCode() != 2 {
					t.Errorf("a second command on a running experiment: %v", second.ProcessState)
				}
				// A terminal signals the whole group.
				err := syscall.Kill(-cmd.Process.Pid, c.signal)
				if c.signal == 0 {
					canceller, _ := u.start("cancel", "cut")
					err = canceller.Wait()
				}
				if err != nil || cmd.Wait() == nil {
					t.Fatalf("the command was not stopped: %v", err)
				}
				u.await("left no process", func() bool { return len(u.processes()) == 0 })
				u.expect("0.state", `"`+c.state+`"`, "status", "cut", "--json")
			}
			u.expect("runs.#.[status,attempts,contact_cost]", `[["scored",1,0.01],["scored",3,0.01]]`, "resume", "cut", "--json")
			if left, _ := os.ReadDir(u.temp); conversations.Load() != 4 || len(left) > 0 {
				t.Errorf("%d conversations, want 4; left behind: %v", conversations.Load(), left)
			}
		})
	}
}

func TestTwoCommandsShareADataFolder(t *testing.T) {
	t.Parallel()
	// Neither conversation goes on until both have begun.
	var begun atomic.Int32
	both := make(chan struct{})
	u := newUser(t, modeltest.Serve(t, func(int, modeltest.Request) modeltest.Step {
		if begun.Add(1) == 2 {
			close(both)
		}
		select {
		case <-both:
		case <-t.Context().Done():
		}
		return modeltest.Say("Done.")
	}))
	first, _ := u.start("run", "--scenarios", ".", "plain/base", "-m", "openai/one")
	second, _ := u.start("run", "--scenarios", ".", "plain/steep", "-m", "openai/two")
	if errFirst, errSecond := first.Wait(), second.Wait(); errFirst != nil || errSecond != nil {
		t.Fatal(errFirst, errSecond)
	}
	u.expect("groups.#.scored", "[1,1]", "score", "--json")
}
