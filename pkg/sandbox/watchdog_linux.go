package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const watchInterval = 50 * time.Millisecond

// watch enforces the limits on the sandbox as a whole. Resource limits cannot: they bound one
// process's memory, and a count of processes that is the user's and does not apply to root.
func (s *Sandbox) watch() {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case <-s.supervisor.exited:
			return
		case <-ticker.C:
		}
		if breach := s.findBreach(); breach != "" {
			breach += ", so every process was killed"
			s.purging.Lock()
			s.breach = &breach
			s.tree.killAll()
			s.purging.Unlock()
		}
		s.tree.freeRoot()
	}
}

func (s *Sandbox) findBreach() string {
	limits := s.spec.Limits
	var processes []task
	var threads int
	var resident int64
	s.tree.walk(func(p task) bool {
		processes = append(processes, p)
		threads += p.threads
		resident += p.residentBytes
		return threads <= limits.Processes
	})
	switch {
	case threads > limits.Processes:
		return fmt.Sprintf("the limit of %d processes and threads was passed", limits.Processes)
	case resident > limits.MemoryBytes && ownMemory(processes) > limits.MemoryBytes:
		return fmt.Sprintf("the limit of %d MiB of memory was passed", limits.MemoryBytes>>20)
	}
	return ""
}

// ownMemory counts shared pages once, and mapped files not at all. It is slower than adding up
// resident sizes.
func ownMemory(processes []task) (total int64) {
	for _, p := range processes {
		rollup, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.id))
		if os.IsPermission(err) {
			total += p.residentBytes
		}
		total += (procField(rollup, "Pss") - procField(rollup, "Pss_File")) << 10
	}
	return total
}

// killAll kills every process. Each round takes the root's children, and it adopts theirs.
func (t *tree) killAll() {
	for alive := true; alive; time.Sleep(time.Millisecond) {
		alive = false
		t.walk(func(p task) bool {
			t.signalWithGroup(p, unix.SIGKILL)
			alive = alive || !p.exited() || p.threads > 1
			return false
		})
	}
}

// freeRoot kills a command that was stopped from inside before it could exec, since the
// supervisor waits for that and can do nothing else meanwhile.
func (t *tree) freeRoot() {
	var own []byte
	t.walk(func(p task) bool {
		if p.stopped() && !p.hasExeced {
			if own == nil {
				own, _ = os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", t.root))
			}
			if line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", p.id)); len(own) > 0 && bytes.Equal(line, own) {
				_ = unix.Kill(p.id, unix.SIGKILL)
			}
		}
		return false
	})
}
