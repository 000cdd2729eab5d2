package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// Kind is a way to confine commands.
type Kind string

// The kinds. Auto stands for the first of Bwrap and Landlock that works.
const (
	Auto     Kind = "auto"
	Bwrap    Kind = "bwrap"
	Landlock Kind = "landlock"
	None     Kind = "none"
)

var errNeedsLinux = errors.New("sandboxes need Linux: run agents in a Linux VM or container, " +
	"or pass --sandbox none to run them unconfined")

var remedies = map[Kind]string{
	Bwrap:    "install bubblewrap and allow unprivileged user namespaces",
	Landlock: "use Linux 6.7 or newer with Landlock enabled",
	None:     "check the Python installation",
}

func (k Kind) check() error {
	if k != Auto && remedies[k] == "" {
		return fmt.Errorf("unknown sandbox %q: choose auto, bwrap, landlock or none", string(k))
	}
	return nil
}

// Choose returns the kind to use, having run Python in a sandbox of that kind.
// Auto never gives None. The error says why nothing works, and how to mend it.
func Choose(ctx context.Context, want Kind, py Python) (Kind, error) {
	if err := want.check(); err != nil {
		return "", err
	}
	if want != None && runtime.GOOS != "linux" {
		return "", errNeedsLinux
	}
	candidates := []Kind{want}
	if want == Auto {
		candidates = []Kind{Bwrap, Landlock}
	}
	var failures []string
	for _, kind := range candidates {
		err := probe(ctx, kind, py)
		if err == nil {
			return kind, nil
		}
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		failures = append(failures, fmt.Sprintf("%v\n    to mend it, %s", err, remedies[kind]))
	}
	if want != None {
		failures = append(failures, "--sandbox none runs agents unconfined, with all your rights")
	}
	return "", fmt.Errorf("no working sandbox:\n  %s", strings.Join(failures, "\n  "))
}

func probe(ctx context.Context, kind Kind, py Python) error {
	dir, err := os.MkdirTemp("", "fdegym-probe-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	s, err := Start(ctx, Spec{Kind: kind, Python: py, Dir: dir, TempDir: dir})
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()
	result, err := s.Exec(ctx, Command{Args: []string{"python3", "-I", "-S", "-c", ""}})
	if err == nil && result.ExitCode != 0 {
		err = withReason(fmt.Errorf("exit status %d", result.ExitCode), string(result.Output))
	}
	if err != nil {
		return fmt.Errorf("sandbox %s: cannot run Python inside: %w", kind, err)
	}
	return nil
}
