package benchmarks

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// program is an executable with an environment and a working folder of its own.
type program struct {
	b         *testing.B
	path, dir string
	env       []string
}

func newProgram(b *testing.B, path string) program {
	return program{b: b, path: path, dir: b.TempDir(), env: []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.TempDir()}}
}

// build compiles fdegym.
func build(b *testing.B) program {
	path := filepath.Join(b.TempDir(), "fdegym")
	if said, err := exec.CommandContext(b.Context(), "go", "build", "-o", path, "github.com/fdegym/fdegym/cmd/fdegym").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, said)
	}
	return newProgram(b, path)
}

// peer is a program of the Python environment that holds Inspect AI.
func peer(b *testing.B, name string) program {
	environment := os.Getenv("BENCH_PEER")
	if environment == "" {
		b.Fatal("BENCH_PEER must name a Python environment with peer/requirements.txt; make bench makes one")
	}
	p := newProgram(b, filepath.Join(environment, "bin", name))
	must(b, os.CopyFS(p.dir, os.DirFS("peer")))
	return p
}

func (p program) with(env ...string) program {
	p.env = slices.Concat(p.env, env)
	return p
}

// run fails unless the command exits 0. For fdegym, that says that every planned run is scored.
func (p program) run(line string) usage {
	_, wait := p.start(line)
	return wait()
}

func (p program) start(line string) (pid int, wait func() usage) {
	command := exec.CommandContext(p.b.Context(), p.path, strings.Fields(line)...)
	var said bytes.Buffer
	command.Dir, command.Env, command.Stdout, command.Stderr = p.dir, p.env, &said, &said
	forgetOwnPeak(p.b)
	began := time.Now()
	must(p.b, command.Start())
	return command.Process.Pid, func() usage {
		if err := command.Wait(); err != nil {
			p.b.Fatalf("%s %s: %v\n%s", filepath.Base(p.path), line, err, &said)
		}
		state := command.ProcessState
		return usage{
			wall: time.Since(began), cpu: state.UserTime() + state.SystemTime(),
			peakMB: float64(state.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6,
		}
	}
}

// forgetOwnPeak is needed because Linux starts a child's peak at its parent's.
func forgetOwnPeak(b *testing.B) {
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		b.Fatalf("measuring resident memory needs Linux: %v", err)
	}
}

// usage is what commands took. The peak is that of the largest process.
type usage struct {
	wall, cpu time.Duration
	peakMB    float64
}

func (u *usage) add(more usage) {
	u.wall, u.cpu, u.peakMB = u.wall+more.wall, u.cpu+more.cpu, max(u.peakMB, more.peakMB)
}

func (u *usage) report(b *testing.B, name string) {
	b.ReportMetric(u.wall.Seconds()/float64(b.N), name+"-s")
	b.ReportMetric(u.cpu.Seconds()/float64(b.N), name+"-cpu-s")
	b.ReportMetric(u.peakMB, name+"-peak-MB")
}

// figures collects a value of each unit in every round.
type figures map[string][]float64

func (f figures) add(unit string, value float64) { f[unit] = append(f[unit], value) }

func (f figures) reportMedians(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	for unit, values := range f {
		b.ReportMetric(slices.Sorted(slices.Values(values))[len(values)/2], unit)
	}
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
