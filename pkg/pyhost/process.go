package pyhost

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/fdegym/fdegym/pkg/scenario"
)

const maxReplyBytes = 64 << 20

// CaseError is a fault in the case's own code. Running it again would not help.
type CaseError struct{ Text string }

func (e *CaseError) Error() string { return e.Text }

// Access is what a process may reach.
type Access struct {
	// Workspace is what delivered code may read and write, besides the temporary folder.
	Workspace string
	// Ports are those of the gateway and the services.
	Ports []int
	// Chat serves the llm module. It is nil where case code has no model.
	Chat ChatFunc
}

// Process is one Python process of a world. Its calls must not overlap.
type Process struct {
	world  *World
	access Access
	// dir holds the socket, the confined Python and the temporary folder.
	dir      string
	pid      int
	requests *os.File
	replies  io.Reader
	output   tail
	exited   chan struct{}
	// ending says how it ended, once exited is closed.
	ending    string
	delivered *delivered

	closeOnce sync.Once
	cleanups  []func()
}

// Start starts a process, which the caller must Close. It lives no longer than ctx.
func (w *World) Start(ctx context.Context, access Access) (*Process, error) {
	p := &Process{world: w, access: access, exited: make(chan struct{})}
	if err := p.start(ctx); err != nil {
		p.Close()
		return nil, fmt.Errorf("start Python for %s: %w", w.Task.Name(), err)
	}
	return p, nil
}

func (p *Process) start(ctx context.Context) error {
	dir, remove, err := p.world.TempDir("bin", sharedTemp)
	if err != nil {
		return err
	}
	p.dir, p.cleanups = dir, append(p.cleanups, remove)
	p.delivered = &delivered{process: p}
	p.cleanups = append(p.cleanups, func() { _ = p.delivered.finish() })
	if err := errors.Join(p.writeConfinedPython(), p.world.openCaches()); err != nil {
		return err
	}
	if err := p.spawn(ctx); err != nil {
		return err
	}
	if err := p.enterWorld(); err != nil {
		return err
	}
	stopServing, err := p.serveSocket(ctx)
	if err == nil {
		p.cleanups = append(p.cleanups, stopServing)
	}
	return err
}

func (p *Process) spawn(ctx context.Context) error {
	theirRequests, requests, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirRequests.Close()
	p.cleanups = append(p.cleanups, func() { _ = requests.Close() })
	replies, theirReplies, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirReplies.Close()
	p.cleanups = append(p.cleanups, func() { _ = replies.Close() })
	p.requests, p.replies = requests, replies

	output, theirOutput, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirOutput.Close()
	p.cleanups = append(p.cleanups, func() { _ = output.Close() })

	child := p.world.fork(ctx, theirRequests, theirReplies, theirOutput)
	if child.err != nil {
		return child.err
	}
	p.pid = child.pid
	go p.watch(child.ended, output)
	unwatch := context.AfterFunc(ctx, p.stop)
	p.cleanups = append(p.cleanups, func() { unwatch(); p.stop() })
	return nil
}

// watch keeps the end of the process's output, and leaves nothing of its group once it has ended.
func (p *Process) watch(ended <-chan string, output *os.File) {
	var copying sync.WaitGroup
	copying.Go(func() { _, _ = io.Copy(&p.output, output) })
	p.ending = <-ended
	p.kill()
	// Something that left the group may hold the pipe open.
	_ = output.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
	copying.Wait()
	close(p.exited)
}

// enterWorld tells a fresh fork whose process it is.
func (p *Process) enterWorld() error {
	return json.NewEncoder(p.requests).Encode(map[string]any{
		"folder": p.tempDir(), "environment": p.environment(), "imports": p.imports(), "root": p.world.root, "cache": p.world.bytecodeDir(),
	})
}

func (p *Process) kill() { _ = syscall.Kill(-p.pid, syscall.SIGKILL) }

// stop ends the process with all that it started, and waits.
func (p *Process) stop() {
	select {
	case <-p.exited:
	default:
		p.kill()
		<-p.exited
	}
}

// Close ends the process and all that it started.
func (p *Process) Close() {
	p.closeOnce.Do(func() {
		for i := len(p.cleanups) - 1; i >= 0; i-- {
			p.cleanups[i]()
		}
	})
}

func (p *Process) tempDir() string { return filepath.Join(p.dir, sharedTemp) }

func (p *Process) imports() []string {
	return []string{p.world.harnessDir(), filepath.Join(p.world.root, scenario.KitFolder), p.world.caseDir()}
}

// environment adds to interpreterSettings alone, so that no key of ours reaches case code.
func (p *Process) environment() []string {
	w := p.world
	return []string{
		"PATH=" + filepath.Join(p.dir, "bin") + ":/usr/local/bin:/usr/bin:/bin",
		"HOME=" + p.tempDir(), "TMPDIR=" + p.tempDir(),
		"PYTHONPATH=" + strings.Join(p.imports(), ":"),
		"FDEGYM_VARIANT=" + w.Task.Variant, "FDEGYM_VARIANT_PARAMS=" + string(w.Task.Params),
		"FDEGYM_WORLD_SEED=" + strconv.FormatInt(w.Run.WorldSeed, 10), "FDEGYM_MODEL=" + w.Run.CaseModel,
		"FDEGYM_CASE_PYTHON=" + w.Python.Executable, "FDEGYM_CONFINED_PYTHON=" + filepath.Join(p.dir, "bin", "python3"),
		"FDEGYM_TASK_CACHE=" + w.valuesDir(), "FDEGYM_HOST_SOCKET=" + p.socketPath(),
	}
}

// call runs one of fdegym_host.py's operations. what names the case's code in errors. Nothing that
// delivered code started outlives it.
func (p *Process) call(ctx context.Context, what string, timeout time.Duration, op string, args map[string]any, result any) error {
	p.delivered.deadline.Store(new(time.Now().Add(timeout / 2)))
	return p.exchange(ctx, what, timeout, op, args, result)
}

func (p *Process) exchange(ctx context.Context, what string, timeout time.Duration, op string, args map[string]any, result any) error {
	timed, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	unwatch := context.AfterFunc(timed, p.stop)
	var reply struct {
		Result json.RawMessage
		Error  string
	}
	err := json.NewEncoder(p.requests).Encode(map[string]any{"op": op, "args": args})
	if err == nil {
		err = json.NewDecoder(io.LimitReader(p.replies, maxReplyBytes)).Decode(&reply)
	}
	if unwatch(); err != nil {
		p.stop()
	}
	what = p.world.Task.Name() + ": " + what
	switch fault := p.delivered.finish(); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case fault != nil:
		return fault
	case timed.Err() != nil && err != nil:
		return &CaseError{fmt.Sprintf("%s ran for longer than the limit of %s", what, timeout)}
	case err != nil:
		return fmt.Errorf("%s gave no result (%s): %s", what, p.ending, p.withShortPaths(p.output.String()))
	case reply.Error != "":
		return &CaseError{what + " failed:\n" + p.withShortPaths(reply.Error)}
	case result != nil:
		return json.Unmarshal(reply.Result, result)
	}
	return nil
}

func (p *Process) withShortPaths(text string) string {
	root := p.world.root + "/"
	return strings.NewReplacer(filepath.Dir(p.world.caseDir())+"/", "", root+scenario.KitFolder+"/", "").Replace(text)
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *tail) Write(chunk []byte) (int, error) {
	const size = 4000
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, chunk[max(0, len(chunk)-size):]...)
	t.kept = t.kept[max(0, len(t.kept)-size):]
	return len(chunk), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(string(t.kept))
}
