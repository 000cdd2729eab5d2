package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// The Landlock versions that brought what this package uses.
const (
	abiTCP         = 4 // the lowest accepted: seccomp cannot tell one port from another
	abiScopes      = 6
	abiUnixSockets = 9
)

const (
	readRights = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSReadDir
	fileRights = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSTruncate
	// allRights is every right of ABI 4. Device ioctls, which came later, are left to seccomp.
	allRights    = ll.AccessFSTruncate<<1 - 1
	writeRights  = allRights&^(ll.AccessFSMakeChar|ll.AccessFSMakeBlock) | ll.AccessFSResolveUnix
	deviceRights = ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSTruncate
)

// machineFacts are what tools read to size themselves. The rest of /proc would show the command
// lines of the host's processes.
var machineFacts = []string{"/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu/online"}

// landlockABI is a variable so that tests can stand in for an older kernel.
var landlockABI = ll.LandlockGetABIVersion

// startLandlock has the supervisor confine itself, so that all commands share one domain and may
// signal each other. The seccomp filter keeps their signals from the supervisor.
func (s *Sandbox) startLandlock(ctx context.Context) error {
	abi, err := landlockABI()
	if err != nil {
		return fmt.Errorf("the kernel offers no Landlock: %w", err)
	}
	if abi < abiTCP {
		return fmt.Errorf("the kernel's Landlock is version %d, and %d is the first to restrict the network", abi, abiTCP)
	}
	v, err := newView(s.spec)
	if err != nil {
		return err
	}
	rules, err := newRuleset(abi)
	if err != nil {
		return err
	}
	defer closeFiles(rules.file)
	if err := errors.Join(rules.allowView(v), rules.allowMachine(), rules.allowPorts(s.spec.Ports)); err != nil {
		return err
	}
	if err := s.launch(ctx, supervisorArgs(s.spec.Python, "--keeper")); err != nil {
		return err
	}
	const flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
	filter, err := seccompStep(slices.Concat(commonRules(), landlockRules(abi, s.tree.root)), flags)
	if err != nil {
		return err
	}
	steps := []string{"drop-privileges", fmt.Sprint("landlock ", unix.SYS_LANDLOCK_RESTRICT_SELF), filter}
	made, err := s.setUp(ctx, steps, rules.file)
	if err != nil {
		return err
	}
	go broker{listener: made[0], view: v, tree: s.tree}.serve()
	return nil
}

// ruleset is a Landlock ruleset under construction.
type ruleset struct {
	file    *os.File
	handled uint64
}

func newRuleset(abi int) (ruleset, error) {
	attr := ll.RulesetAttr{HandledAccessFS: allRights, HandledAccessNet: ll.AccessNetBindTCP | ll.AccessNetConnectTCP}
	if abi >= abiScopes {
		attr.Scoped = ll.ScopeSignal | ll.ScopeAbstractUnixSocket
	}
	if abi >= abiUnixSockets {
		attr.HandledAccessFS |= ll.AccessFSResolveUnix
	}
	fd, err := ll.LandlockCreateRuleset(&attr, 0)
	if err != nil {
		return ruleset{}, os.NewSyscallError("landlock_create_ruleset", err)
	}
	return ruleset{file: os.NewFile(uintptr(fd), "ruleset"), handled: attr.HandledAccessFS}, nil
}

func (r ruleset) allowView(v view) error {
	for _, region := range v.regions {
		var err error
		switch region.access {
		case writable:
			err = r.allow(region.path, region.isDir, writeRights)
		case readable:
			err = r.allowAroundHidden(region.path, region.isDir, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// allowAroundHidden makes path readable, but for what is hidden beneath it. Landlock rules only
// add, so the way down to a hidden path is allowed entry by entry.
func (r ruleset) allowAroundHidden(path string, isDir bool, v view) error {
	var hidesFile, hidesFolder bool
	for _, region := range v.regions {
		if region.access == hidden && within(region.path, path) {
			if region.path == path {
				return nil
			}
			hidesFile, hidesFolder = hidesFile || !region.isDir, hidesFolder || region.isDir
		}
	}
	if !hidesFile && !hidesFolder {
		return r.allow(path, isDir, readRights)
	}
	if !hidesFolder { // the right to list would reach into a hidden folder too
		if err := r.allow(path, true, ll.AccessFSReadDir); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Type() == fs.ModeSymlink {
			continue
		}
		if err := r.allowAroundHidden(filepath.Join(path, entry.Name()), entry.IsDir(), v); err != nil {
			return err
		}
	}
	return nil
}

// allowMachine leaves out /dev/shm, through which one run could leave files for the next.
func (r ruleset) allowMachine() error {
	var errs []error
	for _, device := range boundDevices {
		errs = append(errs, r.allow(device, false, deviceRights))
	}
	for _, fact := range machineFacts {
		errs = append(errs, r.allow(fact, false, ll.AccessFSReadFile))
	}
	return errors.Join(errs...)
}

// allow grants rights on path and all beneath it, if it exists.
func (r ruleset) allow(path string, isDir bool, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		defer func() { _ = unix.Close(fd) }()
		if !isDir {
			rights &= fileRights
		}
		rule := ll.PathBeneathAttr{AllowedAccess: rights & r.handled, ParentFd: fd}
		err = ll.LandlockAddPathBeneathRule(int(r.file.Fd()), &rule, 0)
	}
	if err != nil {
		return &fs.PathError{Op: "allow", Path: path, Err: err}
	}
	return nil
}

func (r ruleset) allowPorts(ports []int) error {
	for _, port := range ports {
		rule := ll.NetPortAttr{AllowedAccess: ll.AccessNetConnectTCP, Port: uint64(port)}
		if err := ll.LandlockAddNetPortRule(int(r.file.Fd()), &rule, 0); err != nil {
			return fmt.Errorf("allow port %d: %w", port, err)
		}
	}
	return nil
}
