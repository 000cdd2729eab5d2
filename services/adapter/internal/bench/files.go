package bench

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/fdegym/fdegym/pkg/event"
	"github.com/fdegym/fdegym/pkg/filetree"
	"github.com/fdegym/fdegym/pkg/steps"
	"github.com/fdegym/fdegym/pkg/toolbox"
)

const sqliteMagic = "SQLite format 3\x00"

var errMissing = Refusal("there is no such file in the workspace")

// folder is the workspace while the person's processes may be changing it. Nothing in it leads
// outside, and nothing blocks on a FIFO.
type folder struct{ root *os.Root }

func (f folder) Open(name string) (fs.File, error) {
	return f.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (b *Bench) inFolder(use func(folder) error) error {
	root, err := os.OpenRoot(b.Workspace)
	if err != nil {
		return refuse("the workspace cannot be opened: %v", errors.Unwrap(err))
	}
	defer root.Close()
	return use(folder{root})
}

// read returns up to limit bytes of a regular file, and its size.
func (f folder) read(path string, limit int64) (content []byte, size int64, err error) {
	if !filepath.IsLocal(path) {
		return nil, 0, refuse("%.200q is outside the workspace", path)
	}
	info, err := f.root.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, 0, fmt.Errorf("%.200s: %w", path, errMissing)
	case err != nil && strings.Contains(err.Error(), "escapes"): // os does not export that error
		return nil, 0, refuse("%.200s leads outside the workspace, through a symbolic link", path)
	case err == nil && info.Mode().Type() == fs.ModeSymlink:
		return nil, 0, refuse("%.200s is a symbolic link; open the file that it points to", path)
	case err == nil && !info.Mode().IsRegular():
		return nil, 0, refuse("%.200s is not a regular file", path)
	}
	var file fs.File
	if err == nil {
		file, err = f.Open(path)
	}
	if err == nil {
		defer file.Close()
		content, err = io.ReadAll(io.LimitReader(file, limit))
	}
	if err != nil {
		return nil, 0, refuse("%.200s cannot be read: %v", path, errors.Unwrap(err))
	}
	return content, info.Size(), nil
}

// walk visits the first steps.MostFiles entries, folders among them, but for Python's caches.
func (f folder) walk(visit func(path string, entry fs.DirEntry)) (whole bool) {
	visited := 0
	return nil == fs.WalkDir(f, ".", func(path string, entry fs.DirEntry, err error) error {
		switch visited++; {
		case visited > steps.MostFiles:
			return io.EOF
		case err != nil:
			return nil //nolint:nilerr // One folder that cannot be read must not hide the others.
		case entry.IsDir() && entry.Name() == "__pycache__":
			return fs.SkipDir
		case !entry.IsDir():
			visit(path, entry)
		}
		return nil
	})
}

func (b *Bench) files() (files []steps.File, err error) {
	files = []steps.File{}
	err = b.inFolder(func(f folder) error {
		f.walk(func(path string, entry fs.DirEntry) { files = append(files, f.describe(path, entry)) })
		return nil
	})
	return files, err
}

func (f folder) describe(path string, entry fs.DirEntry) steps.File {
	head, size, err := f.read(path, int64(len(sqliteMagic)))
	file := steps.File{Path: path, Type: "file", Size: size}
	switch {
	case entry.Type() == fs.ModeSymlink:
		file.Type = "link"
	case err != nil:
		file.Type = "other"
	case bytes.Equal(head, []byte(sqliteMagic)):
		file.Type = "database"
	}
	return file
}

func (b *Bench) text(path string) (document steps.Document, err error) {
	err = b.inFolder(func(f folder) error {
		content, size, err := f.read(path, steps.MostFileBytes)
		switch {
		case err != nil:
			return err
		case size > steps.MostFileBytes:
			return tooLarge(path)
		case !filetree.IsText(content):
			return refuse("%.200s is binary, or text in another encoding than UTF-8; use the terminal for it", path)
		}
		document = steps.Document{Path: path, Text: string(content), Version: event.Hash(content)}
		return nil
	})
	return document, err
}

func tooLarge(path string) error {
	return refuse("%.200s is larger than the editor's limit of %d MiB; use the terminal for it", path, steps.MostFileBytes>>20)
}

func (b *Bench) open(ctx context.Context, path string) (steps.Document, error) {
	document, err := b.text(path)
	if err != nil {
		return document, err
	}
	return document, b.note(ctx, "open_file", map[string]any{"path": path}, fmt.Sprintf("[%d bytes shown in the editor]", len(document.Text)))
}

func (b *Bench) save(ctx context.Context, document steps.Document) (version string, err error) {
	now, err := b.text(document.Path)
	switch {
	case len(document.Text) > steps.MostFileBytes:
		return "", tooLarge(document.Path)
	case errors.Is(err, errMissing):
	case err != nil:
		return "", err
	case document.Version == "":
		return "", refuse("%.200s exists already", document.Path)
	case now.Version != document.Version && now.Text != document.Text:
		return "", refuse("%.200s has changed in the workspace since you opened it, so it was not overwritten", document.Path)
	}
	arguments, err := event.Marshal(map[string]string{"path": document.Path, "content": document.Text})
	if err != nil {
		return "", err
	}
	call, err := b.Desk.Use(ctx, event.ToolRequest{ID: rand.Text(), Name: toolbox.WriteFile, Arguments: string(arguments)})
	if err == nil && call.Failed {
		err = Refusal(strings.TrimPrefix(call.Output, "error: "))
	}
	return event.Hash([]byte(document.Text)), err
}
