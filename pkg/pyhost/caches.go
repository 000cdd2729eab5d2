package pyhost

import (
	"errors"
	"os"
	"path/filepath"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/fdegym/fdegym/pkg/event"
)

// keptWorlds is for how many worlds the kit's remembered values stay on disk.
const keptWorlds = 128

// recentWorlds holds the worlds' folders of values, and empties those that drop out.
type recentWorlds = lru.Cache[string, struct{}]

func newRecentWorlds(size int) *recentWorlds {
	recent, _ := lru.NewWithEvict(size, func(dir string, _ struct{}) { // it fails only for a size below 1
		// The folder and its locks stay, since a process may be using them.
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".pickle" {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	})
	return recent
}

// valuesDir is where fdekit keeps the anchors and the results of per_world.
func (w *World) valuesDir() string {
	return filepath.Join(w.root, "cache", event.Hash([]byte(w.Key())))
}

// bytecodeDir serves every variant and seed.
func (w *World) bytecodeDir() string { return filepath.Join(w.root, "cache", "bytecode") }

// openCaches makes both folders. Case code runs what it finds there, so they lie beside the case's
// own files, where no sandbox can read or write.
func (w *World) openCaches() error {
	w.recent.Add(w.valuesDir(), struct{}{})
	return errors.Join(os.MkdirAll(w.valuesDir(), 0o700), os.MkdirAll(w.bytecodeDir(), 0o700))
}
