//go:build linux

package sandbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestPause(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		written := func() int64 {
			info, err := os.Stat(filepath.Join(b.spec.Dir, "log"))
			must(t, err)
			return info.Size()
		}
		w := b.leave(detachedCat)
		b.prints(shell(`: >log; setsid sh -c 'while :; do /bin/echo >>log; done' &`), "")
		eventually(t, "the writer runs", func() bool { return written() > 0 })

		first, err := b.Pause(t.Context())
		must(t, err)
		before := written()
		second, err := b.Pause(t.Context())
		must(t, err)
		first()
		first()
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if _, err := b.Exec(ctx, shell("echo >>log")); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a command did not wait for the pause to end: %v", err)
		}
		if after := written(); after != before {
			t.Errorf("the log grew from %d to %d bytes during the pause", before, after)
		}

		second()
		eventually(t, "the writer goes on", func() bool { return written() > before })
		w.lives()

		resume, err := b.Pause(t.Context())
		must(t, err)
		must(t, b.Close())
		w.dies()
		resume()
	})
}

func TestPauseHoldsProcessesThatWakeEachOther(t *testing.T) {
	each(t, confining, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		w := newWitness(t)
		b.begin(t.Context(), w.attach(snippet(`
import os, signal
parent = os.getpid()
child = os.fork()
if not child: print("ready", flush=True)
while True: os.kill(child or parent, signal.SIGCONT)`)))
		w.says("ready")
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		resume, err := b.Pause(ctx)
		must(t, err)
		defer resume()
		processes := b.tree.all()
		if len(processes) != 2 || !processes[0].stopped() || !processes[1].stopped() {
			t.Errorf("want two stopped processes, got %+v", processes)
		}
	})
}
