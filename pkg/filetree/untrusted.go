package filetree

import (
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
// first. What was removed, or did not fit the limits, is listed as omitted; the folder named
// first is read before the rest, so that it is the last to lose out.
func Read(dir, first string) (tree Tree, omitted []string, err error) {
	if omitted, err = Clean(dir); err != nil {
		return nil, nil, err
	}
	tree, room := Tree{}, int64(MaxBytes)
	err = walk(dir, first, func(root *os.Root, name string, info fs.FileInfo) (descend bool, err error) {
		if len(tree) == MaxEntries || info.Size() > room {
			omitted = append(omitted, name)
			return false, nil
		}
		entry := Entry{Type: Folder}
		switch {
		case info.Mode().IsRegular():
			entry = Entry{Type: Regular, Executable: info.Mode()&0o100 != 0}
			entry.Data, err = root.ReadFile(name)
		case info.Mode()&fs.ModeSymlink != 0:
			var target string
			target, err = root.Readlink(name)
			entry = Entry{Type: Symlink, Data: []byte(target)}
		}
		tree[name], room = entry, room-int64(len(entry.Data))
		return true, err
	})
	return tree, omitted, err
}

// Clean makes a folder safe for trusted code to open. It removes FIFOs, sockets, devices, over-long
// paths and symlinks that do not lead to something inside, and gives the owner access to the rest.
func Clean(dir string) (removed []string, err error) {
	if err := os.Chmod(dir, 0o755); err != nil {
		return nil, err
	}
	var links []string
	err = walk(dir, "", func(root *os.Root, name string, info fs.FileInfo) (descend bool, err error) {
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
func walk(dir, first string, visit func(*os.Root, string, fs.FileInfo) (bool, error)) error {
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
		if at := slices.Index(names, first); at > 0 {
			names = slices.Insert(slices.Delete(names, at, at+1), 0, first)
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
