package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// The exit codes of a command that did not start, as in a shell.
const (
	ExitCannotRun = 126
	ExitNotFound  = 127
)

const (
	exitKilled = 128 + int(syscall.SIGKILL)

	// maxCommandBytes keeps the supervisor from reading what the kernel would refuse anyway.
	maxCommandBytes = 2 << 20
)

// Command is a program to run inside.
type Command struct {
	// Args holds the program, which is looked up on the PATH inside, and its arguments.
	Args []string
	// Dir is the working folder. It is relative to Spec.Dir unless it is absolute.
	Dir string
	// Env holds NAME=value entries, added to a minimal environment. The host's is never inherited.
	Env []string
	// Timeout kills the command's process group. Zero means none. It runs on during a Pause.
	Timeout time.Duration
	// Stdin, Stdout and Stderr are passed through as descriptors. A nil Stdin is /dev/null.
	// A nil Stdout or Stderr is captured in Result.Output.
	Stdin, Stdout, Stderr *os.File
	// Terminal makes Stdin, a PTY slave, the controlling terminal.
	Terminal bool
}

// Result is how a command ended.
type Result struct {
	// Output is what was captured. It also says why a command could not start, or was killed
	// for breaking the memory or process limit.
	Output []byte
	// ExitCode is 128 plus the signal for a command that was killed, 127 for a missing program,
	// and 126 for any other that could not start.
	ExitCode            int
	TimedOut, OutputCut bool
}

// Exec runs a command and returns when it exits. What it left in the background lives on.
//
// Nothing that a command is or does gives an error. The error is ctx's, after the command's
// process group was killed, or it is the host's fault and wraps ErrBroken.
func (s *Sandbox) Exec(ctx context.Context, c Command) (Result, error) {
	fields, err := s.encode(c)
	if err != nil {
		return Result{ExitCode: ExitCannotRun, Output: appendNote(nil, err.Error())}, nil
	}
	out, err := newCapture(s.spec.Limits.OutputBytes)
	if err != nil {
		return Result{}, fmt.Errorf("%w: %w", ErrBroken, err)
	}
	earlierBreach := s.lastBreach()
	var result Result
	running, err := s.spawn(ctx, fields, c.stdio(out.sink))
	if err == nil {
		result.TimedOut, err = s.follow(ctx, running, c.Timeout, out.full)
	}
	result.Output, result.OutputCut = out.finish()
	if err != nil {
		return result, err
	}
	result.ExitCode = running.exitCode
	if running.problem != "" {
		result.Output = appendNote(result.Output, running.problem)
	}
	if breach := s.lastBreach(); breach != earlierBreach && result.ExitCode != 0 {
		result.Output = appendNote(result.Output, *breach)
	}
	return result, nil
}

// encode turns a command into the fields of a start request.
func (s *Sandbox) encode(c Command) ([]string, error) {
	if len(c.Args) == 0 || c.Args[0] == "" {
		return nil, errors.New("no program is named")
	}
	if err := checkEnv(c.Env); err != nil {
		return nil, err
	}
	dir := c.Dir
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(s.spec.Dir, dir)
	}
	head := []string{strconv.FormatBool(c.Terminal), dir, strconv.Itoa(len(c.Args))}
	fields := slices.Concat(head, c.Args, s.environment(c.Env))
	size := 0
	for _, field := range fields {
		if size += len(field) + 1; size > maxCommandBytes {
			return nil, errors.New("the command is too long")
		}
		if strings.ContainsRune(field, 0) {
			return nil, errors.New("the command holds a NUL byte")
		}
	}
	return fields, nil
}

// stdio lists the descriptors to pass. Without a Stdin the supervisor uses its own /dev/null:
// through the host's, root could change the device's mode.
func (c Command) stdio(captured *os.File) []*os.File {
	outputs := []*os.File{cmp.Or(c.Stdout, captured), cmp.Or(c.Stderr, captured)}
	if c.Stdin == nil {
		return outputs
	}
	return append([]*os.File{c.Stdin}, outputs...)
}

// spawn returns once the command exists, or never will, so that a Pause cannot miss it.
func (s *Sandbox) spawn(ctx context.Context, fields []string, stdio []*os.File) (*call, error) {
	if err := s.gate.enter(ctx); err != nil {
		return nil, err
	}
	defer s.gate.leave()
	running, err := s.supervisor.request("start", fields, stdio...)
	if err != nil {
		return nil, err
	}
	select {
	case <-running.started:
	case <-running.ended:
	case <-s.supervisor.exited:
	}
	return running, nil
}

// follow waits for a command to end, and kills it when there is cause.
func (s *Sandbox) follow(ctx context.Context, running *call, timeout time.Duration, outputFull <-chan struct{}) (timedOut bool, err error) {
	var expired <-chan time.Time
	if timeout != 0 {
		expired = time.After(timeout)
	}
	select {
	case <-running.ended:
		return false, nil
	case <-s.supervisor.exited:
	case <-outputFull:
	case <-expired:
		timedOut = true
	case <-ctx.Done():
	}
	s.supervisor.kill(running)
	broken := s.supervisor.wait(running)
	if err := cmp.Or(ctx.Err(), broken); err != nil {
		return false, err
	}
	return timedOut && running.exitCode == exitKilled, nil
}

func appendNote(output []byte, note string) []byte {
	if len(output) > 0 && output[len(output)-1] != '\n' {
		output = append(output, '\n')
	}
	return fmt.Appendf(output, "sandbox: %s\n", note)
}
