//go:build linux

package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestTimeLimit(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		earlier := b.leave(backgroundCat)
		// A busy machine may use up the time before the child has shown that it lives.
		for lived, limit := false, 50*time.Millisecond; !lived && !t.Failed(); limit *= 2 {
			w := newWitness(t)
			c := w.attach(shell(`trap '' TERM; (echo lived >&2; sleep 600) & while :; do sleep 600; done`))
			c.Timeout = limit
			r := b.fails(c, 137, "")
			if !r.TimedOut {
				t.Errorf("not marked as timed out: %+v", r)
			}
			lived = string(r.Output) == "lived\n"
			w.dies()
		}
		earlier.lives()
		if r := b.run(Command{Args: []string{"sh", "-c", "kill -KILL $$"}, Timeout: patience}); r.TimedOut {
			t.Error("a crash is marked as a timeout")
		}
	})
}

func TestOutputLimit(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		const limit = 100_000
		b := v.start(t, Spec{Limits: Limits{OutputBytes: limit}})
		for script, cut := range map[string]bool{
			"yes": true, "yes >&2": true, "yes | head -c 100001": true, "yes | head -c 100000": false,
		} {
			r := b.run(shell(script))
			if r.OutputCut != cut || r.TimedOut || string(r.Output) != strings.Repeat("y\n", limit/2) {
				t.Errorf("%s: %d bytes, cut %v, timed out %v", script, len(r.Output), r.OutputCut, r.TimedOut)
			}
		}
		b.run(shell("yes &"))
		eventually(t, "the flood in the background ends", func() bool { return len(b.tree.all()) == 0 })
	})
}

func TestFileLimit(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{Limits: Limits{FileBytes: 4096}})
		b.fails(shell(`exec head -c 5000 /dev/zero >big`), 153, "")
		info, err := os.Stat(filepath.Join(b.spec.Dir, "big"))
		must(t, err)
		if info.Size() != 4096 {
			t.Errorf("the file has %d bytes", info.Size())
		}
	})
}

func TestMemoryLimit(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{Limits: Limits{MemoryBytes: 64 << 20}})
		b.prints(snippet(`print(len(b"x" * (24 << 20)) >> 20)`), "24")
		b.fails(snippet(`b"x" * (80 << 20)`), 1, "MemoryError")
		b.fails(snippet(`import os, time; os.fork(); os.fork(); own = b"x" * (24 << 20); time.sleep(600)`),
			137, "limit of 64 MiB of memory")
		b.stillWorks()
	})
}

func TestProcessLimit(t *testing.T) {
	each(t, mainKinds, func(t *testing.T, v variant) {
		b := v.start(t, Spec{Limits: Limits{Processes: 10}})
		b.prints(shell(`for i in $(seq 30); do /bin/true; done`), "")
		for _, c := range []Command{
			shell(`for i in $(seq 15); do setsid sleep 600 & done; wait`),
			snippet("import threading, time\nfor _ in range(15): threading.Thread(target=time.sleep, args=[600]).start()"),
		} {
			b.fails(c, 137, "limit of 10 processes")
			b.prints(shell("sleep 0.02; echo spared"), "spared")
			eventually(t, "no process is left", func() bool { return len(b.tree.all()) == 0 })
		}
	})
}
