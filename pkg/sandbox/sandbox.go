// Package sandbox runs untrusted commands where they see only their own folders and ports.
//
// Each sandbox has one resident supervisor, supervisor.py, which confines itself and then starts
// every command, so a command costs little more than a bare exec. The Go side decides the
// confinement and watches the processes from outside. docs/security.md says what each kind hides.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// ErrBroken is wrapped by errors that mean the sandbox itself is gone. It is never the fault of
// a command, except under None, where nothing protects the supervisor.
var ErrBroken = errors.New("the sandbox is gone")

// Sandbox is a running sandbox. Its methods are safe for concurrent use.
type Sandbox struct {
	spec       Spec
	private    string // our own folder within TempDir
	supervisor *supervisor
	tree       *tree
	gate       *gate

	purging sync.Mutex // held while the watchdog kills everything
	breach  *string    // why it last did

	closeOnce sync.Once
	cleanups  []func() // run by Close, last first
}

// Start starts a sandbox, which the caller must Close. ctx bounds start-up only.
// Paths are the same inside as outside.
func Start(ctx context.Context, spec Spec) (*Sandbox, error) {
	spec, err := spec.checked()
	if err != nil {
		return nil, fmt.Errorf("sandbox: %w", err)
	}
	if spec.Kind == Auto {
		if spec.Kind, err = Choose(ctx, Auto, spec.Python); err != nil {
			return nil, err
		}
	}
	s := &Sandbox{spec: spec, gate: newGate()}
	if err := s.start(ctx); err != nil {
		_ = s.Close()
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		return nil, fmt.Errorf("sandbox %s: %w", spec.Kind, err)
	}
	return s, nil
}

func (s *Sandbox) start(ctx context.Context) error {
	if err := s.makePrivateFolder(); err != nil {
		return err
	}
	if err := s.confine(ctx); err != nil {
		return err
	}
	s.supervisor.serve()
	return nil
}

// makePrivateFolder makes the links that put Spec.Python first on PATH.
func (s *Sandbox) makePrivateFolder() (err error) {
	if s.private, err = os.MkdirTemp(s.spec.TempDir, ".sandbox-"); err != nil {
		return err
	}
	// What cannot be removed goes when the caller removes TempDir.
	s.onClose(func() { _ = os.RemoveAll(s.private) })
	for _, name := range []string{"python3", "python"} {
		if err := os.Symlink(s.spec.Python.Executable, filepath.Join(s.private, name)); err != nil {
			return err
		}
	}
	return nil
}

// lastBreach waits for the watchdog to finish killing, lest it take the next command too.
func (s *Sandbox) lastBreach() *string {
	s.purging.Lock()
	defer s.purging.Unlock()
	return s.breach
}

func (s *Sandbox) onClose(cleanup func()) { s.cleanups = append(s.cleanups, cleanup) }

// Close ends the sandbox. When it returns, nothing that was started inside lives.
// It may be called more than once.
func (s *Sandbox) Close() error {
	s.closeOnce.Do(func() {
		if s.supervisor != nil {
			s.supervisor.stop()
		}
		for _, cleanup := range slices.Backward(s.cleanups) {
			cleanup()
		}
	})
	return nil
}
