package scenario

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/fdegym/fdegym/pkg/filetree"
)

const (
	// dataFolder is where cases look for shared data, from the parent of their folder.
	dataFolder = "data/raw"

	maxCaseBytes = 64 << 20
	maxDataBytes = 200 << 20
)

// AuthorsFolder is where a case's folder may hold a copy of the kit for an editor. It is never read.
const AuthorsFolder = ".kit"

// Leaving out what tools put in a folder keeps a case's hash the same everywhere.
var (
	litter = []string{"__pycache__", ".git", ".mypy_cache", ".ruff_cache", ".pytest_cache", ".DS_Store", ".fdegym"}
	// Deeper down, these can be a part of the customer's system.
	litterAtTop = []string{".env", ".venv", ".vscode", ".idea", AuthorsFolder}
)

// ReadData reads a folder that Catalog.DataDir named, placed so that it lies beside the cases.
func ReadData(dir string) (filetree.Tree, error) {
	files := filetree.Tree{}
	if err := gather(files, dataFolder, os.DirFS(dir), maxDataBytes); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return files, nil
}

// gather adds the paths and bytes of source to the tree, under prefix. Embedding keeps no more than
// those, so modes are dropped and symlinks followed.
func gather(tree filetree.Tree, prefix string, source fs.FS, limit int64) error {
	room, count := limit, 0
	var visit fs.WalkDirFunc
	visit = func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if slices.Contains(litter, path.Base(name)) || slices.Contains(litterAtTop, name) {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if entry.IsDir() {
			return nil
		}
		info, err := fs.Stat(source, name)
		if err != nil {
			return err
		}
		switch room, count = room-info.Size(), count+1; {
		case room < 0 || count > filetree.MaxEntries:
			return fmt.Errorf("at %s it passes the limit of %d MiB or %d files", name, limit>>20, filetree.MaxEntries)
		case info.IsDir():
			return fs.WalkDir(source, name, visit)
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is neither a file nor a folder", name)
		}
		data, err := fs.ReadFile(source, name)
		tree[path.Join(prefix, name)] = filetree.File(data)
		return err
	}
	return fs.WalkDir(source, ".", visit)
}
