package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// systemPaths are readable inside where they exist. Of /etc, only what ordinary tools need is.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib64",
	"/etc/alternatives", "/etc/group", "/etc/hosts", "/etc/ld.so.cache", "/etc/localtime",
	"/etc/mime.types", "/etc/nsswitch.conf", "/etc/passwd", "/etc/ssl/openssl.cnf",
}

// pythonFolders are readable within Python's prefix, which may itself be someone's home.
var pythonFolders = []string{"bin", "lib", "lib64", "share/zoneinfo"}

type access int

const (
	hidden access = iota
	readable
	writable
)

// region is a file or folder whose access differs from that of the folder around it.
type region struct {
	path   string // free of symlinks
	access access
	isDir  bool
}

// view is the file system as the inside sees it. What no region covers is hidden.
type view struct {
	regions []region          // outer ones first
	aliases map[string]string // visible paths that lead through symlinks, and where to
}

func newView(spec Spec) (view, error) {
	binary, err := os.Executable()
	if err != nil {
		return view{}, err
	}
	system := slices.Clone(systemPaths)
	for _, folder := range pythonFolders {
		system = append(system, filepath.Join(spec.Python.Prefix, folder))
	}
	v := view{aliases: map[string]string{}}
	wanted := map[string]region{}
	for _, group := range []struct {
		paths    []string
		access   access
		optional bool
	}{
		{system, readable, true},
		{append([]string{spec.Python.Executable}, spec.ReadOnly...), readable, false},
		{append([]string{binary}, spec.Hidden...), hidden, true},
		{[]string{spec.Dir, spec.TempDir}, writable, false},
	} {
		for _, path := range group.paths {
			r, err := resolve(path, group.access)
			// What this user cannot reach, the inside cannot either.
			if group.optional && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)) {
				continue
			}
			if err != nil {
				return view{}, err
			}
			wanted[r.path] = r
			if path = filepath.Clean(path); path != r.path && r.access != hidden {
				v.aliases[path] = r.path
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(wanted)) {
		r, around := wanted[path], v.accessAt(path)
		if around == writable && r.access != writable {
			return view{}, fmt.Errorf("%s lies in a writable folder, where it cannot be hidden or read-only", path)
		}
		if r.access != around {
			v.regions = append(v.regions, r)
		}
	}
	return v, nil
}

func resolve(path string, a access) (region, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return region{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return region{}, err
	}
	return region{path: path, access: a, isDir: info.IsDir()}, nil
}

func (v view) accessAt(path string) access {
	for _, r := range slices.Backward(v.regions) {
		if within(path, r.path) {
			return r.access
		}
	}
	return hidden
}

// within says whether path is folder or lies beneath it.
func within(path, folder string) bool {
	return path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, "/")+"/")
}
