// Package outfile writes the files that a user names for a command's output.
package outfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/fdegym/fdegym/internal/app"
)

// Set is files that appear whole or not at all, so a failed command spoils no earlier output.
type Set struct {
	pending []output
}

type output struct {
	file *os.File
	// path is where the file goes when it is whole. It is empty for a device or pipe.
	path string
}

// IsDevice reports whether the path is a device or pipe, which is written in place.
func IsDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

// Create begins a file, and its folder if need be. Its errors are bad input.
func (s *Set) Create(path string) (io.Writer, error) {
	out, err := begin(path)
	if err != nil {
		return nil, app.BadInput(err)
	}
	s.pending = append(s.pending, out)
	return out.file, nil
}

func begin(path string) (output, error) {
	if IsDevice(path) {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return output{file: file}, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
		if err := checkReplaceable(path); err != nil {
			return output{}, err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return output{}, err
	}
	file, err := os.OpenFile(fmt.Sprintf("%s.%d.partial", path, os.Getpid()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return output{file, path}, err
}

// checkReplaceable keeps a slip of the hand from replacing the log with what was read from it.
func checkReplaceable(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 16))
	if bytes.HasPrefix(start, []byte("SQLite format 3")) {
		return fmt.Errorf("%s is a SQLite database; fdegym will not replace it", path)
	}
	return err
}

// Keep puts the files in their places.
func (s *Set) Keep() error {
	for ; len(s.pending) > 0; s.pending = s.pending[1:] {
		out := s.pending[0]
		if out.path == "" {
			_ = out.file.Close()
			continue
		}
		if err := errors.Join(out.file.Sync(), out.file.Close()); err != nil {
			return err
		}
		if err := os.Rename(out.file.Name(), out.path); err != nil {
			return err
		}
	}
	return nil
}

// Discard removes the files that were not kept.
func (s *Set) Discard() {
	for _, out := range s.pending {
		if _ = out.file.Close(); out.path != "" {
			_ = os.Remove(out.file.Name())
		}
	}
}
