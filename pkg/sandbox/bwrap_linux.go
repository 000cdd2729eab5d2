package sandbox

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

// boundDevices are the host's own nodes, which bubblewrap's --dev mounts writable.
var boundDevices = []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"}

// startBwrap makes the supervisor process 1 of new namespaces, where no signal from inside
// reaches it and everything ends with it.
func (s *Sandbox) startBwrap(ctx context.Context) error {
	program, err := exec.LookPath("bwrap")
	if err != nil {
		return err
	}
	mounts, err := s.bwrapMounts()
	if err != nil {
		return err
	}
	args := []string{program, "--unshare-all", "--as-pid-1", "--hostname", "localhost", "--cap-drop", "ALL"}
	var steps []string
	if os.Geteuid() == 0 {
		// Root owns the devices, and could change their modes for the whole host. Bubblewrap
		// cannot mount them read-only and usable, so the supervisor does, then drops these.
		args = append(args, "--cap-add", "CAP_SYS_ADMIN", "--cap-add", "CAP_SETPCAP")
		for _, device := range boundDevices {
			steps = append(steps, "read-only "+device)
		}
	} else if countsProcessesPerNamespace() {
		// The watchdog acts first. This bounds what a fork bomb can do between two of its looks.
		steps = append(steps, fmt.Sprint("limit RLIMIT_NPROC ", 2*s.spec.Limits.Processes+16))
	}
	for _, port := range s.spec.Ports {
		steps = append(steps, fmt.Sprint("listen ", port))
	}
	filter, err := seccompStep(slices.Concat(commonRules(), bwrapRules()), 0)
	if err != nil {
		return err
	}
	if err := s.launch(ctx, slices.Concat(args, mounts, []string{"--"}, supervisorArgs(s.spec.Python))); err != nil {
		return err
	}
	listeners, err := s.setUp(ctx, append(steps, "drop-privileges", filter))
	if err != nil {
		return err
	}
	return s.forwardPorts(listeners)
}

func (s *Sandbox) bwrapMounts() ([]string, error) {
	v, err := newView(s.spec)
	if err != nil {
		return nil, err
	}
	args := []string{"--proc", "/proc", "--dev", "/dev"}
	// These are kept on disk: a writable tmpfs would be memory that no limit counts.
	for _, path := range []string{"/tmp", "/dev/shm"} {
		backing := filepath.Join(s.private, filepath.Base(path))
		if err := os.Mkdir(backing, 0o700); err != nil {
			return nil, err
		}
		args = append(args, "--bind", backing, path)
	}
	sealed := []string{"/proc", "/dev", "/"}
	for _, r := range v.regions {
		switch {
		case r.access == writable:
			args = append(args, "--bind", r.path, r.path)
		case r.access == readable:
			args = append(args, "--ro-bind", r.path, r.path)
		case r.isDir:
			args = append(args, "--tmpfs", r.path)
			sealed = append(sealed, r.path)
		default:
			args = append(args, "--ro-bind", os.DevNull, r.path) // mounted nodev, so it cannot be opened
		}
	}
	var links []string
	for _, alias := range slices.Sorted(maps.Keys(v.aliases)) {
		linked := slices.ContainsFunc(links, func(link string) bool { return within(alias, link) })
		if !linked && v.accessAt(alias) == hidden {
			links = append(links, alias)
			args = append(args, "--symlink", v.aliases[alias], alias)
		}
	}
	for _, path := range sealed {
		args = append(args, "--remount-ro", path)
	}
	return args, nil
}

// countsProcessesPerNamespace says whether RLIMIT_NPROC leaves out the user's other processes,
// as it does from Linux 5.14 in the user namespace of a bubblewrap that is not setuid.
func countsProcessesPerNamespace() bool {
	var name unix.Utsname
	var major, minor int
	if unix.Uname(&name) != nil {
		return false
	}
	_, _ = fmt.Sscanf(unix.ByteSliceToString(name.Release[:]), "%d.%d", &major, &minor)
	return major > 5 || major == 5 && minor >= 14
}
