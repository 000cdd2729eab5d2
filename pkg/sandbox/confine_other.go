//go:build !linux

package sandbox

import (
	"context"
	"strconv"
	"syscall"
)

const utf8Locale = "en_US.UTF-8"

// confine starts the supervisor. Away from Linux there is nothing to confine it with.
func (s *Sandbox) confine(ctx context.Context) (err error) {
	if s.spec.Kind != None {
		return errNeedsLinux
	}
	if s.supervisor, err = launch(supervisorArgs(s.spec.Python)); err != nil {
		return err
	}
	s.tree = &tree{s.supervisor}
	if _, err := s.supervisor.await(ctx); err != nil {
		return err
	}
	_, err = s.supervisor.setUp(ctx, s.spec.Limits.steps())
	return err
}

// tree is the process groups of the commands. A process that leaves its group is lost to it.
type tree struct{ supervisor *supervisor }

func (t *tree) freeze(context.Context) (thaw func(), err error) {
	return func() { _ = t.signal(syscall.SIGCONT) }, t.signal(syscall.SIGSTOP)
}

func (t *tree) signal(signal syscall.Signal) error {
	c, err := t.supervisor.request("signal", []string{strconv.Itoa(int(signal))})
	if err != nil {
		return err
	}
	return t.supervisor.wait(c)
}
