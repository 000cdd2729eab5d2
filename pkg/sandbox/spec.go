package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	defaultMemoryBytes = 4 << 30
	defaultProcesses   = 512
	defaultFileBytes   = 1 << 30
	defaultOutputBytes = 16 << 20

	minMemoryBytes = 32 << 20 // the supervisor lives under the same limit
	maxPorts       = 64
)

// Limits bound what runs inside. A zero field means its default.
type Limits struct {
	// MemoryBytes is the most that one process may allocate, and that all together may use.
	// The default is 4 GiB.
	MemoryBytes int64
	// Processes counts processes and their threads. The default is 512.
	Processes int
	// FileBytes is the size of any one file. The default is 1 GiB.
	FileBytes int64
	// OutputBytes is the captured output of one command. The default is 16 MiB.
	OutputBytes int64
}

// Spec describes a sandbox. Its paths are absolute.
type Spec struct {
	Kind   Kind
	Python Python
	// Dir is the default working folder. It is writable.
	Dir string
	// TempDir is writable, and is TMPDIR and HOME inside.
	TempDir string
	// ReadOnly names extra folders, such as an agent program's. They lie outside Dir and TempDir.
	ReadOnly []string
	// Hidden names files and folders that must not be readable even when they lie under /usr,
	// Python's prefix or ReadOnly. The running binary is always hidden. They lie outside Dir and
	// TempDir, but a Dir, TempDir or ReadOnly folder beneath a hidden one still works.
	Hidden []string
	// Ports are the host's loopback TCP ports that are reachable inside, at 127.0.0.1.
	Ports  []int
	Limits Limits
}

// checked returns the spec with its defaults filled in, or says what is wrong with it.
func (s Spec) checked() (Spec, error) {
	if err := errors.Join(s.Kind.check(), s.Limits.check()); err != nil {
		return s, err
	}
	if !filepath.IsAbs(s.Python.Executable) || !filepath.IsAbs(s.Python.Prefix) {
		return s, errors.New("no Python is given")
	}
	for _, path := range slices.Concat([]string{s.Dir, s.TempDir}, s.ReadOnly, s.Hidden) {
		if !filepath.IsAbs(path) {
			return s, fmt.Errorf("path %q is not absolute", path)
		}
	}
	for _, folder := range []string{s.Dir, s.TempDir} {
		if info, err := os.Stat(folder); err != nil {
			return s, err
		} else if !info.IsDir() {
			return s, fmt.Errorf("%s is not a folder", folder)
		}
	}
	s.Ports = slices.Compact(slices.Sorted(slices.Values(s.Ports)))
	if len(s.Ports) > maxPorts {
		return s, fmt.Errorf("%d ports are more than the limit of %d", len(s.Ports), maxPorts)
	}
	for _, port := range s.Ports {
		if port < 1 || port > 65535 {
			return s, fmt.Errorf("%d is not a TCP port", port)
		}
	}
	s.Limits = Limits{
		MemoryBytes: cmp.Or(s.Limits.MemoryBytes, defaultMemoryBytes),
		Processes:   cmp.Or(s.Limits.Processes, defaultProcesses),
		FileBytes:   cmp.Or(s.Limits.FileBytes, defaultFileBytes),
		OutputBytes: cmp.Or(s.Limits.OutputBytes, defaultOutputBytes),
	}
	return s, nil
}

func (l Limits) check() error {
	if min(l.MemoryBytes, int64(l.Processes), l.FileBytes, l.OutputBytes) < 0 {
		return fmt.Errorf("a limit is negative: %+v", l)
	}
	if l.MemoryBytes != 0 && l.MemoryBytes < minMemoryBytes {
		return fmt.Errorf("the memory limit must be at least %d MiB", minMemoryBytes>>20)
	}
	return nil
}

// steps are the supervisor's set-up steps for the limits that every system enforces.
func (l Limits) steps() []string {
	return []string{"limit RLIMIT_CORE 0", fmt.Sprint("limit RLIMIT_FSIZE ", l.FileBytes)}
}

func checkEnv(env []string) error {
	for _, entry := range env {
		name, _, found := strings.Cut(entry, "=")
		if !found || name == "" || strings.ContainsRune(entry, 0) {
			return fmt.Errorf("environment entry %.40q is not NAME=value, or holds a NUL byte", name)
		}
	}
	return nil
}

// environment is a command's whole environment. Later entries win.
func (s *Sandbox) environment(extra []string) []string {
	return slices.Concat([]string{
		"PATH=" + s.private + ":/usr/local/bin:/usr/bin:/bin",
		"HOME=" + s.spec.TempDir,
		"TMPDIR=" + s.spec.TempDir,
		"LANG=" + utf8Locale,
		"PYTHONDONTWRITEBYTECODE=1",
		"GIT_CONFIG_NOSYSTEM=1", // git stops at an /etc/gitconfig that it sees but cannot read
	}, extra)
}
