package filetree

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Limits on what Read takes from a folder.
const (
	MaxBytes   = 128 << 20
	MaxEntries = 20_000

	maxPathBytes = 1000
)

// Read takes a folder that untrusted code wrote, while that code is stopped. It cleans the folder
// first. What was removed, or did not fit the limits, is listed as omitted.
//
// The paths that the folder began with are taken first, and one that no longer fits stays as it
// began. Then come those under the folder named first, and then the rest, shallow before deep.
func Read(dir, first string, began Tree) (tree Tree, omitted []string, err error) {
	if omitted, err = Clean(dir); err != nil {
		return nil, nil, err
	}
	found, err := list(dir, first, began)
	if err != nil {
		return nil, nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, nil, err
	}
	defer root.Close()
	tree, room := Tree{}, int64(MaxBytes)
	for _, file := range found {
		entry, known := began[file.name]
		if fits := len(tree) < MaxEntries && (file.mode.IsDir() || file.size <= room); !fits {
			if omitted = append(omitted, file.name); !known {
				continue
			}
		} else if entry, err = readEntry(root, file); err != nil {
			return nil, nil, err
		}
		tree[file.name], room = entry, room-int64(len(entry.Data))
	}
	return tree, omitted, nil
}

type listed struct {
	name        string
	mode        fs.FileMode
	size        int64
	rank, depth int
}

func list(dir, first string, began Tree) (found []listed, err error) {
	err = walk(dir, func(_ *os.Root, name string, info fs.FileInfo) (descend bool, err error) {
		file := listed{name: name, mode: info.Mode(), size: info.Size(), rank: 2, depth: strings.Count(name, "/")}
		if _, known := began[name]; known {
			file.rank = 0
		} else if name == first || strings.HasPrefix(name, first+"/") {
			file.rank = 1
		}
		found = append(found, file)
		return true, nil
	})
	slices.SortStableFunc(found, func(a, b listed) int { return cmp.Or(a.rank-b.rank, a.depth-b.depth) })
	return found, err
}

func readEntry(root *os.Root, file listed) (Entry, error) {
	switch {
	case file.mode.IsRegular():
		data, err := root.ReadFile(file.name)
		return Entry{Type: Regular, Executable: file.mode&0o100 != 0, Data: data}, err
	case file.mode&fs.ModeSymlink != 0:
		target, err := root.Readlink(file.name)
		return Entry{Type: Symlink, Data: []byte(target)}, err
	}
	return Entry{Type: Folder}, nil
}

// Clean makes a folder safe for trusted code to open. It removes FIFOs, sockets, devices, over-long
// paths and symlinks that do not lead to something inside, and gives the owner access to the rest.
func Clean(dir string) (removed []string, err error) {
	if err := os.Chmod(dir, 0o755); err != nil {
		return nil, err
	}
	var links []string
	err = walk(dir, func(root *os.Root, name string, info fs.FileInfo) (descend bool, err error) {
		mode := info.Mode()
		switch {
		case len(name) > maxPathBytes, !mode.IsDir() && !mode.IsRegular() && mode&fs.ModeSymlink == 0:
			removed = append(removed, name)
			return false, RemoveAll(filepath.Join(dir, name))
		case mode.IsDir() && mode&0o700 != 0o700:
			return true, root.Chmod(name, mode.Perm()|0o700)
		case mode.IsRegular() && mode&0o400 == 0:
			return false, root.Chmod(name, mode.Perm()|0o600)
		case mode&fs.ModeSymlink != 0:
			links = append(links, name)
			return false, makeRelative(root, name)
		}
		return true, nil
	})
	if err != nil || len(links) == 0 {
		return removed, err
	}
	// Links are judged last, when all that they may lead through is in order.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return removed, err
	}
	defer root.Close()
	for _, name := range links {
		if _, err := root.Stat(name); err != nil {
			removed = append(removed, name)
			if err := root.Remove(name); err != nil {
				return removed, err
			}
		}
	}
	return removed, nil
}

// makeRelative keeps an absolute link into the folder working when the folder is copied.
func makeRelative(root *os.Root, name string) error {
	target, err := root.Readlink(name)
	inside, absolute := strings.CutPrefix(target, root.Name()+"/")
	if err != nil || !absolute || len(inside) > maxPathBytes {
		return err
	}
	if err := root.Remove(name); err != nil {
		return err
	}
	return root.Symlink("./"+strings.Repeat("../", strings.Count(name, "/"))+inside, name)
}

// walk visits each entry before what it holds, and follows no symlink. Unlike fs.WalkDir, it takes
// names that are not UTF-8.
func walk(dir string, visit func(*os.Root, string, fs.FileInfo) (bool, error)) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	var enter func(folder string) error
	enter = func(folder string) error {
		names, err := namesIn(root, folder)
		if err != nil {
			return err
		}
		for _, name := range names {
			info, err := root.Lstat(name)
			if os.IsNotExist(err) {
				continue
			}
			descend := false
			if err == nil {
				descend, err = visit(root, name, info)
			}
			if err == nil && descend && info.IsDir() {
				err = enter(name)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return enter(".")
}

func namesIn(root *os.Root, folder string) ([]string, error) {
	file, err := root.Open(folder)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	names, err := file.Readdirnames(-1)
	for i, name := range names {
		names[i] = path.Join(folder, name)
	}
	slices.Sort(names)
	return names, err
}

// RemoveAll is os.RemoveAll for a folder in which untrusted code may have taken away access.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	parent, err := os.OpenRoot(filepath.Dir(dir))
	if err != nil {
		return err
	}
	defer parent.Close()
	unlock(parent, filepath.Base(dir))
	return os.RemoveAll(dir)
}

// unlock does what it can; the removal that follows reports what is left.
func unlock(parent *os.Root, name string) {
	if info, err := parent.Lstat(name); err != nil || !info.IsDir() {
		return
	}
	_ = parent.Chmod(name, 0o700)
	folder, err := parent.OpenRoot(name)
	if err != nil {
		return
	}
	defer folder.Close()
	children, _ := namesIn(folder, ".")
	for _, child := range children {
		unlock(folder, child)
	}
}
