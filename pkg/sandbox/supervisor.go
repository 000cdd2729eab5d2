package sandbox

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

//go:embed supervisor.py
var supervisorSource string

// supervisor is the Go end of supervisor.py.
type supervisor struct {
	cmd    *exec.Cmd
	wire   *wire
	stderr bytes.Buffer
	exited chan struct{} // closed once cmd, and so everything inside, has ended

	mu     sync.Mutex
	lastID int
	calls  map[string]*call
}

// call is a request that the supervisor has yet to finish.
type call struct {
	id      string
	started chan struct{}
	ended   chan struct{}
	// Set before ended is closed.
	exitCode int
	problem  string // why the command could not start
}

// supervisorArgs is the command line that reads supervisor.py from standard input.
func supervisorArgs(py Python, flags ...string) []string {
	return append([]string{py.Executable, "-I", "-S", "-B", "-"}, flags...)
}

// launch starts the supervisor, unconfined by anything but its command line.
func launch(args []string) (*supervisor, error) {
	w, theirs, err := newWire()
	if err != nil {
		return nil, err
	}
	defer closeFiles(theirs)
	v := &supervisor{
		cmd:    exec.Command(args[0], args[1:]...), //nolint:noctx // it outlives start-up
		wire:   w,
		exited: make(chan struct{}),
		calls:  map[string]*call{},
	}
	v.cmd.Dir = "/"
	v.cmd.Env = []string{"LANG=" + utf8Locale}
	v.cmd.Stdin = strings.NewReader(supervisorSource)
	v.cmd.Stderr = &v.stderr
	v.cmd.ExtraFiles = []*os.File{theirs}
	// In a session of its own, it never gets the terminal's Ctrl-C.
	v.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := v.cmd.Start(); err != nil {
		_ = w.conn.Close()
		return nil, err
	}
	go func() {
		_ = v.cmd.Wait() // stderr tells more than the status does
		close(v.exited)
	}()
	return v, nil
}

// await waits for the supervisor's next start-up message, and returns its descriptors.
func (v *supervisor) await(ctx context.Context) ([]*os.File, error) {
	defer context.AfterFunc(ctx, func() {
		_ = v.wire.conn.Close()
		// The whole group: a child of bubblewrap that loses it early waits for it for ever.
		_ = syscall.Kill(-v.cmd.Process.Pid, syscall.SIGKILL)
	})()
	_, files, err := v.wire.receive()
	if err != nil || ctx.Err() != nil {
		closeFiles(files...)
		v.stop()
		return nil, withReason(errors.New("did not start"), v.stderr.String())
	}
	return files, nil
}

// setUp has the supervisor take the steps that confine it, and returns the descriptors they made.
func (v *supervisor) setUp(ctx context.Context, steps []string, files ...*os.File) ([]*os.File, error) {
	if err := v.wire.send(steps, files...); err != nil {
		return nil, err
	}
	return v.await(ctx)
}

// serve starts handing the supervisor's reports to their calls.
func (v *supervisor) serve() {
	go func() {
		for {
			fields, _, err := v.wire.receive()
			if err != nil {
				return
			}
			v.deliver(fields)
		}
	}()
}

func (v *supervisor) deliver(fields []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	c := v.calls[fields[0]]
	if fields[1] == "started" {
		close(c.started)
		return
	}
	c.exitCode, _ = strconv.Atoi(fields[2])
	c.problem = fields[3]
	delete(v.calls, c.id)
	close(c.ended)
}

// request sends a request that the supervisor will report on.
func (v *supervisor) request(verb string, fields []string, files ...*os.File) (*call, error) {
	v.mu.Lock()
	v.lastID++
	c := &call{id: strconv.Itoa(v.lastID), started: make(chan struct{}), ended: make(chan struct{})}
	v.calls[c.id] = c
	v.mu.Unlock()
	if err := v.wire.send(append([]string{verb, c.id}, fields...), files...); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBroken, err)
	}
	return c, nil
}

// kill kills the process group of a command. If the supervisor is gone, so is the command.
func (v *supervisor) kill(c *call) { _ = v.wire.send([]string{"kill", c.id}) }

// wait waits for a call to end.
func (v *supervisor) wait(c *call) error {
	select {
	case <-c.ended:
		return nil
	case <-v.exited:
		return withReason(ErrBroken, v.stderr.String())
	}
}

// stop returns once the supervisor and everything inside have ended.
func (v *supervisor) stop() {
	_ = v.wire.conn.Close()
	<-v.exited
}
