package toolbox

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	defaultLines = 400
	mostPaths    = 3000
	// mostBytes bounds what one call holds in memory.
	mostBytes = 16 << 20
)

// files works in a workspace that the agent may be changing at the same time. The root keeps
// every path and symlink inside it.
type files struct{ root *os.Root }

func onFiles(use func(files, arguments) (string, error)) func(*Box, context.Context, arguments) (string, error) {
	return func(b *Box, _ context.Context, args arguments) (string, error) {
		// An agent can take the rights off its own workspace, so even this error is its own.
		root, err := os.OpenRoot(b.workspace)
		if err != nil {
			return "", err
		}
		defer root.Close()
		if inside, err := filepath.Rel(b.workspace, args.Path); err == nil && filepath.IsLocal(inside) {
			args.Path = inside
		}
		output, err := use(files{root}, args)
		if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EIO) {
			return "", hostFault{err}
		}
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			err = fmt.Errorf("%s: %w", args.Path, failed.Err)
		}
		return output, err
	}
}

// open opens a regular file. O_NONBLOCK keeps it from waiting on a FIFO.
func (f files) open(path string, flags int) (*os.File, error) {
	file, err := f.root.OpenFile(path, flags|syscall.O_NONBLOCK, 0o644)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		file.Close()
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return file, nil
}

func (f files) read(args arguments) (string, error) {
	file, err := f.open(args.Path, os.O_RDONLY)
	if err != nil {
		return "", err
	}
	defer file.Close()
	first, count := int(min(max(args.Offset, 1), math.MaxInt32)), int(min(args.Limit, math.MaxInt32))
	if count < 1 {
		count = defaultLines
	}

	var out strings.Builder
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, mostBytes)
	number := 0
	for lines.Scan() {
		number++
		if number-first >= count || out.Len() > mostBytes {
			fmt.Fprintf(&out, "[the file goes on at line %d]\n", number)
			break
		}
		if number >= first {
			fmt.Fprintf(&out, "%d\t%s\n", number, lines.Bytes())
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", fmt.Errorf("line %d of %s is longer than %d MiB", number+1, args.Path, mostBytes>>20)
	case err != nil:
		return "", err
	case number < first:
		return fmt.Sprintf("[the file has %d lines]", number), nil
	}
	return out.String(), nil
}

func (f files) write(args arguments) (string, error) {
	if err := f.root.MkdirAll(filepath.Dir(args.Path), 0o755); err != nil {
		return "", err
	}
	if err := f.save(args.Path, args.Content); err != nil {
		return "", err
	}
	return fmt.Sprintf("wrote %d bytes to %s", len(args.Content), args.Path), nil
}

func (f files) save(path, content string) error {
	file, err := f.open(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}

func (f files) edit(args arguments) (string, error) {
	if args.OldText == "" {
		return "", errors.New("old_text is empty")
	}
	file, err := f.open(args.Path, os.O_RDONLY)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, mostBytes+1))
	if err != nil {
		return "", err
	}
	text := string(content)
	count := strings.Count(text, args.OldText)
	switch {
	case max(len(text), len(text)+count*(len(args.NewText)-len(args.OldText))) > mostBytes:
		return "", fmt.Errorf("edit_file handles files of up to %d MiB; use a command for %s", mostBytes>>20, args.Path)
	case count == 0:
		return "", fmt.Errorf("old_text is not in %s", args.Path)
	case count > 1 && !args.ReplaceAll:
		return "", fmt.Errorf("old_text occurs %d times in %s; give more of it, or set replace_all", count, args.Path)
	}
	if err := f.save(args.Path, strings.ReplaceAll(text, args.OldText, args.NewText)); err != nil {
		return "", err
	}
	return fmt.Sprintf("replaced %d in %s", count, args.Path), nil
}

func (f files) list(arguments) (string, error) {
	var lines []string
	err := fs.WalkDir(folders(f), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case len(lines) == mostPaths:
			lines = append(lines, fmt.Sprintf("[only the first %d paths are listed]", mostPaths))
			return fs.SkipAll
		case err != nil:
			lines = append(lines, path+"\tunreadable")
		case entry.Name() == "__pycache__" && entry.IsDir():
			return fs.SkipDir
		case !entry.IsDir():
			if info, err := f.root.Lstat(path); err == nil {
				lines = append(lines, fmt.Sprintf("%s\t%d", path, info.Size()))
			}
		}
		return nil
	})
	return strings.Join(lines, "\n"), err
}

// folders is the workspace for a walk. It does not wait on a FIFO that has just taken a folder's
// place.
type folders files

func (f folders) Open(name string) (fs.File, error) {
	return f.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
