// Package filetree holds a folder in memory, and moves it between disk and blobs.
package filetree

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fdegym/fdegym/pkg/event"
)

// Type is what an entry is. The values are tar's.
type Type byte

// The types of entry.
const (
	Regular Type = tar.TypeReg
	Folder  Type = tar.TypeDir
	Symlink Type = tar.TypeSymlink
	// Removed marks, in an overlay, a path that the base has and the result has not.
	Removed Type = tar.TypeChar
)

// Entry is one path's content. A symlink's Data is its target.
type Entry struct {
	Type       Type
	Executable bool
	Data       []byte
}

// File is the entry of a plain file.
func File(data []byte) Entry { return Entry{Type: Regular, Data: data} }

func (e Entry) equal(other Entry) bool {
	return e.Type == other.Type && e.Executable == other.Executable && bytes.Equal(e.Data, other.Data)
}

func (e Entry) mode() os.FileMode {
	if e.Executable || e.Type == Folder {
		return 0o755
	}
	return 0o644
}

// Tree maps slash-separated relative paths to entries.
type Tree map[string]Entry

// Paths lists the paths in order, each folder before what it holds.
func (t Tree) Paths() []string { return slices.Sorted(maps.Keys(t)) }

// Overlay returns what must be laid over base to get t.
func (t Tree) Overlay(base Tree) Tree {
	overlay := Tree{}
	for name, entry := range t {
		if !entry.equal(base[name]) {
			overlay[name] = entry
		}
	}
	for name := range base {
		if _, kept := t[name]; !kept {
			overlay[name] = Entry{Type: Removed}
		}
	}
	return overlay
}

// With returns t with an overlay laid over it.
func (t Tree) With(overlay Tree) Tree {
	result := make(Tree, len(t))
	maps.Copy(result, t)
	maps.Copy(result, overlay)
	maps.DeleteFunc(result, func(_ string, entry Entry) bool { return entry.Type == Removed })
	return result
}

// Pack returns a tar archive that depends on paths and contents alone.
func (t Tree) Pack() ([]byte, error) {
	var out bytes.Buffer
	writer := tar.NewWriter(&out)
	for _, name := range t.Paths() {
		entry := t[name]
		header := &tar.Header{Name: name, Typeflag: byte(entry.Type), Mode: int64(entry.mode()), Format: tar.FormatGNU}
		body := entry.Data
		if entry.Type == Symlink {
			header.Linkname, body = string(entry.Data), nil
		}
		header.Size = int64(len(body))
		if err := writer.WriteHeader(header); err != nil {
			return nil, fmt.Errorf("pack %q: %w", name, err)
		}
		if _, err := writer.Write(body); err != nil {
			return nil, fmt.Errorf("pack %q: %w", name, err)
		}
	}
	err := writer.Close()
	return out.Bytes(), err
}

// Unpack reads what Pack wrote.
func Unpack(archive []byte) (Tree, error) {
	tree, reader := Tree{}, tar.NewReader(bytes.NewReader(archive))
	room := int64(len(archive))
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return tree, nil
		}
		if err != nil {
			return nil, fmt.Errorf("unpack: %w", err)
		}
		entry := Entry{Type: Type(header.Typeflag)}
		// tar lets an entry with no body claim a negative size, which would make room for a huge one.
		room -= max(header.Size, 0)
		plainName := filepath.IsLocal(header.Name) && (entry.Type == Folder || !strings.HasSuffix(header.Name, "/"))
		if !plainName || room < 0 || !slices.Contains([]Type{Regular, Folder, Symlink, Removed}, entry.Type) {
			return nil, fmt.Errorf("unpack: entry %q has a path, size or type that is not allowed", header.Name)
		}
		switch entry.Type {
		case Symlink:
			entry.Data = []byte(header.Linkname)
		case Regular:
			entry.Executable, entry.Data = header.Mode&0o100 != 0, make([]byte, header.Size)
			if _, err := io.ReadFull(reader, entry.Data); err != nil {
				return nil, fmt.Errorf("unpack %q: %w", header.Name, err)
			}
		}
		tree[header.Name] = entry
	}
}

// Fetch reads the tree in a blob.
func Fetch(ctx context.Context, blobs event.BlobReader, hash string) (Tree, error) {
	archive, err := blobs.Blob(ctx, hash)
	if err != nil {
		return nil, err
	}
	return Unpack(archive)
}

// Store packs the tree and hands it to put, which returns its hash.
func (t Tree) Store(ctx context.Context, put func(context.Context, []byte) (string, error)) (string, error) {
	archive, err := t.Pack()
	if err != nil {
		return "", err
	}
	return put(ctx, archive)
}

// Write lays the tree out in dir, which it makes if need be, and never writes outside it.
func (t Tree) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range t.Paths() {
		if err := writeEntry(root, name, t[name]); err != nil {
			return fmt.Errorf("write %q: %w", name, err)
		}
	}
	return nil
}

func writeEntry(root *os.Root, name string, entry Entry) error {
	if entry.Type == Folder {
		return root.MkdirAll(name, entry.mode())
	}
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	if entry.Type == Symlink {
		return root.Symlink(string(entry.Data), name)
	}
	return root.WriteFile(name, entry.Data, entry.mode())
}
