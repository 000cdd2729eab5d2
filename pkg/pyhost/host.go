// Package pyhost runs a case's own Python, which is trusted, and confines the delivered code that
// it starts, which is not.
package pyhost

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/memo"
	"github.com/fdegym/fdegym/pkg/sandbox"
	"github.com/fdegym/fdegym/pkg/scenario"
)

//go:embed python/*.py
var harness embed.FS

// Module returns the source of a module that case code can import from us: llm or judge.
func Module(name string) ([]byte, error) { return harness.ReadFile("python/" + name + ".py") }

// Host is this process's Python, sandbox and scratch space. It is safe for concurrent use.
type Host struct {
	Python  sandbox.Python
	hidden  []string
	scratch *scratch
	tasks   *scenario.Fetcher
	kinds   *memo.Cache[sandbox.Kind]
	laidOut *memo.Cache[string]
	recent  *recentWorlds

	// forking is held while forker is used. It starts with the first process.
	forking chan struct{}
	forker  *forker
}

// New finds Python by name or path, or with neither, on PATH. No sandbox can read the hidden paths.
func New(ctx context.Context, python string, hidden []string) (*Host, error) {
	h := &Host{tasks: scenario.NewFetcher(), kinds: memo.New[sandbox.Kind](8), laidOut: memo.New[string](1 << 16), forking: make(chan struct{}, 1)}
	h.recent = newRecentWorlds(keptWorlds)
	var err error
	if h.Python, err = sandbox.FindPython(ctx, python); err != nil {
		return nil, err
	}
	if h.scratch, err = newScratch(); err != nil {
		return nil, fmt.Errorf("make a scratch folder: %w", err)
	}
	for _, path := range append([]string{h.scratch.dir}, hidden...) {
		if absolute, err := filepath.Abs(path); err == nil {
			h.hidden = append(h.hidden, absolute)
		}
	}
	files, err := fs.Sub(harness, "python")
	if err == nil {
		err = os.CopyFS(h.harnessDir(), files)
	}
	if err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func (h *Host) harnessDir() string { return filepath.Join(h.scratch.dir, "harness") }

// Close ends case code that still runs, and deletes the scratch space.
func (h *Host) Close() {
	h.forking <- struct{}{}
	defer func() { <-h.forking }()
	if h.forker != nil {
		h.forker.stop()
	}
	h.scratch.remove()
}

// TempDir makes a private folder, which remove deletes whatever has been done to it.
func (h *Host) TempDir(inside ...string) (dir string, remove func(), err error) {
	if dir, err = os.MkdirTemp(h.scratch.dir, ""); err != nil {
		return "", nil, err
	}
	remove = func() { _ = filetree.RemoveAll(dir) } // what stays goes with the scratch space
	for _, name := range inside {
		if err := os.MkdirAll(filepath.Join(dir, name), 0o755); err != nil {
			remove()
			return "", nil, err
		}
	}
	return dir, remove, nil
}

// Sandbox returns a spec, without its folders, for the kind of sandbox that is asked for. An empty
// kind means auto. The error says why it does not work here.
func (h *Host) Sandbox(ctx context.Context, asked string) (sandbox.Spec, error) {
	kind, err := h.kinds.Get(ctx, cmp.Or(asked, string(sandbox.Auto)), func() (sandbox.Kind, error) {
		return sandbox.Choose(ctx, cmp.Or(sandbox.Kind(asked), sandbox.Auto), h.Python)
	})
	return sandbox.Spec{Kind: kind, Python: h.Python, Hidden: h.hidden}, err
}

// World is a task with one seed, laid out on disk and ready to run.
type World struct {
	*Host
	Task *scenario.Task
	Run  event.RunPlanned
	// root holds the scenario's files.
	root string
}

// World fetches what a run needs.
func (h *Host) World(ctx context.Context, blobs event.BlobReader, run event.RunPlanned) (*World, error) {
	task, err := h.tasks.Task(ctx, blobs, run.Task)
	if err != nil {
		return nil, err
	}
	root, err := h.laidOut.Get(ctx, run.Task.ScenarioHash+run.Task.DataHash, func() (string, error) {
		files := task.Scenario.Files
		if run.Task.DataHash != "" {
			data, err := filetree.Fetch(ctx, blobs, run.Task.DataHash)
			if err != nil {
				return "", err
			}
			files = files.With(data)
		}
		root, _, err := h.TempDir()
		if err != nil {
			return "", err
		}
		return root, files.Write(root)
	})
	return &World{Host: h, Task: task, Run: run, root: root}, err
}

// Key is equal for worlds that are built alike.
func (w *World) Key() string {
	return w.Run.Task.ScenarioHash + "/" + w.Run.Task.DataHash + "/" + w.Task.Variant + "/" + strconv.FormatInt(w.Run.WorldSeed, 10)
}

func (w *World) caseDir() string { return filepath.Join(w.root, w.Task.Scenario.Folder()) }
