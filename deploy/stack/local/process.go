package local

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	poll = 20 * time.Millisecond
	// ClickHouse may have to be fetched first.
	startWait, fetchWait = 90 * time.Second, 15 * time.Minute
	stopWait             = time.Minute
)

// start detaches a process. It writes to a locked log, so the lock says whether it lives, and a
// process id that someone else has got since is never signalled.
func (s *Stack) start(p process) (wait func(context.Context) error, err error) {
	log, err := os.OpenFile(s.path(p.name+".log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	if err := syscall.Flock(int(log.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, fmt.Errorf("another command has just started it: %w", err)
	}
	earlier, err := log.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(p.args[0], p.args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), p.env...), log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	output := func() string {
		text, _ := os.ReadFile(log.Name())
		return string(text[min(int(earlier), len(text)):])
	}
	wait = func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, cmp.Or(p.patience, startWait))
		defer cancel()
		for !p.ready(output()) {
			select {
			case <-exited:
				return fmt.Errorf("%s ended (%s):\n%s", p.name, cmd.ProcessState, output())
			case <-ctx.Done():
				return fmt.Errorf("%s is not ready (%w); see %s", p.name, ctx.Err(), log.Name())
			case <-time.After(poll):
			}
		}
		return nil
	}
	return wait, os.WriteFile(s.path(p.name+".pid"), []byte(strconv.Itoa(cmd.Process.Pid)+"\n"), 0o600)
}

// Alive reports whether the named process runs.
func (s *Stack) Alive(name string) bool {
	log, err := os.Open(s.path(name + ".log"))
	if err != nil {
		return false
	}
	defer log.Close()
	return syscall.Flock(int(log.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) != nil
}

// Signal signals the named process if it lives, and returns its id.
func (s *Stack) Signal(name string, signal syscall.Signal) (pid int, err error) {
	text, err := os.ReadFile(s.path(name + ".pid"))
	if err == nil {
		pid, err = strconv.Atoi(strings.TrimSpace(string(text)))
	}
	if err == nil && pid > 1 && s.Alive(name) {
		err = syscall.Kill(pid, signal)
	}
	return pid, err
}

// Ended waits a while for the named process to end, and reports whether it has.
func (s *Stack) Ended(name string) bool {
	for deadline := time.Now().Add(stopWait); s.Alive(name); time.Sleep(poll) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func (s *Stack) stop(name string) error {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		_, _ = s.Signal(name, signal) // it may be ending by itself
		if s.Ended(name) {
			return os.Remove(s.path(name + ".pid"))
		}
	}
	return fmt.Errorf("%s does not stop", name)
}
