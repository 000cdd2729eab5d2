package sandbox

import (
	"context"
	"fmt"
	"os"
	"slices"
)

const utf8Locale = "C.UTF-8"

// confine starts the supervisor, confined as the spec's kind says.
func (s *Sandbox) confine(ctx context.Context) error {
	start := s.startUnconfined
	switch s.spec.Kind {
	case Bwrap:
		start = s.startBwrap
	case Landlock:
		start = s.startLandlock
	}
	if err := start(ctx); err != nil {
		return err
	}
	go s.watch()
	return nil
}

func (s *Sandbox) startUnconfined(ctx context.Context) error {
	if err := s.launch(ctx, supervisorArgs(s.spec.Python, "--keeper")); err != nil {
		return err
	}
	_, err := s.setUp(ctx, nil)
	return err
}

// launch runs a program, bubblewrap or the keeper, whose only child is the supervisor. The
// program exits only when the supervisor and all its descendants are gone.
func (s *Sandbox) launch(ctx context.Context, args []string) (err error) {
	if s.supervisor, err = launch(args); err != nil {
		return err
	}
	if _, err := s.supervisor.await(ctx); err != nil {
		return err
	}
	if s.tree, err = openTree(s.supervisor.cmd.Process.Pid); err != nil {
		return err
	}
	s.onClose(s.tree.close)
	return nil
}

// setUp has the supervisor take on the limits, then the given steps.
func (s *Sandbox) setUp(ctx context.Context, steps []string, files ...*os.File) ([]*os.File, error) {
	// Unlike RLIMIT_AS, this leaves out the address space that Node.js and others only reserve.
	memory := []string{fmt.Sprint("limit RLIMIT_DATA ", s.spec.Limits.MemoryBytes)}
	return s.supervisor.setUp(ctx, slices.Concat(s.spec.Limits.steps(), memory, steps), files...)
}
