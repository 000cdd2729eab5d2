package sandbox

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// freezePatience is how long freeze lets parents stop before their children. In that order, a
// shell with job control never sees its job stop.
const freezePatience = 500 * time.Millisecond

// freeze stops every process. thaw lets those go on that were not stopped before.
func (t *tree) freeze(ctx context.Context) (thaw func(), err error) {
	if _, err := t.rootChildren.Stat(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBroken, err)
	}
	wasStopped := map[int]bool{}
	for _, p := range t.all() {
		wasStopped[p.id] = p.stopped()
	}
	thaw = func() {
		for _, p := range slices.Backward(t.all()) {
			if !wasStopped[p.id] {
				_ = unix.Kill(p.id, unix.SIGCONT)
			}
		}
	}
	// One look is not enough, as a process may wake another behind it. Two that find every
	// thread stopped, and none scheduled in between, show a moment when all were.
	var previous map[int]int64
	for began := time.Now(); ctx.Err() == nil; {
		switches, still := t.stopRunning(time.Since(began) > freezePatience)
		if still && previous != nil && maps.Equal(switches, previous) {
			return thaw, nil
		}
		if previous = switches; !still {
			previous = nil
			time.Sleep(200 * time.Microsecond)
		}
	}
	thaw()
	return nil, ctx.Err()
}

// stopRunning signals the processes that run. If none did, it gives each thread's count of
// context switches.
func (t *tree) stopRunning(impatient bool) (switches map[int]int64, still bool) {
	t.answering.Lock()
	defer t.answering.Unlock()
	switches, still = map[int]int64{}, true
	complete := t.walk(func(p task) bool {
		if impatient {
			t.signalWithGroup(p, unix.SIGSTOP)
		} else {
			_ = unix.Kill(p.id, unix.SIGSTOP)
		}
		for _, id := range p.threadIDs() {
			if !isStill(p.id, id) {
				still = false
				return impatient
			}
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/status", p.id, id))
			switches[id] = procField(status, "voluntary_ctxt_switches") + procField(status, "nonvoluntary_ctxt_switches")
		}
		return true
	})
	return switches, still && complete
}

func isStill(process, id int) bool {
	thread, ok := readTask(id)
	if ok && thread.state == 'D' {
		// In vfork, a parent cannot stop until its child execs, nor run either.
		return slices.ContainsFunc(childrenOf(process, id), func(id int) bool {
			child, ok := readTask(id)
			return ok && !child.hasExeced
		})
	}
	return ok && (thread.stopped() || thread.exited())
}
