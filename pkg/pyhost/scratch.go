package pyhost

import (
	"os"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/fdegym/fdegym/pkg/filetree"
)

const (
	scratchPrefix = "fdegym-host-"
	scratchLock   = "owner.lock"
)

// scratch is a temporary folder that is locked while its owner lives.
type scratch struct {
	dir  string
	lock *flock.Flock
}

func newScratch() (*scratch, error) {
	sweepAbandoned()
	dir, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return nil, err
	}
	// A sandbox needs the real path.
	if dir, err = filepath.EvalSymlinks(dir); err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, err
	}
	// The lock gets its name only once it is held, so that no sweep finds it free.
	draft := filepath.Join(dir, "draft.lock")
	s := &scratch{dir: dir, lock: flock.New(draft)}
	if err = s.lock.Lock(); err == nil {
		err = os.Rename(draft, filepath.Join(dir, scratchLock))
	}
	if err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func (s *scratch) remove() {
	_ = filetree.RemoveAll(s.dir)
	_ = s.lock.Close()
}

// sweepAbandoned deletes what this user's killed processes left behind.
func sweepAbandoned() {
	dirs, _ := filepath.Glob(filepath.Join(os.TempDir(), scratchPrefix+"*"))
	for _, dir := range dirs {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || !ownedByUs(info) {
			continue
		}
		left := &scratch{dir: dir, lock: flock.New(filepath.Join(dir, scratchLock), flock.SetFlag(os.O_RDONLY))}
		if free, _ := left.lock.TryLock(); free {
			left.remove()
		}
	}
}

func ownedByUs(info os.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}
