package logcmd

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/fdegym/fdegym/internal/app"
)

// outputs are files that appear whole or not at all, so a failed export spoils no earlier one.
type outputs struct {
	stdout  io.Writer
	pending []output
}

type output struct {
	file *os.File
	// path is where the file goes when it is whole. It is empty for a device or pipe.
	path string
}

func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

// create begins a file, and its folder if need be. Its errors are bad input.
func (o *outputs) create(path string) (io.Writer, error) {
	if path == "-" {
		return o.stdout, nil
	}
	out, err := begin(path)
	if err != nil {
		return nil, app.BadInput(err)
	}
	o.pending = append(o.pending, out)
	return out.file, nil
}

func begin(path string) (output, error) {
	if isDevice(path) {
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

// checkReplaceable keeps a slip of the hand from replacing the log with its own export.
func checkReplaceable(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 16))
	if bytes.HasPrefix(start, []byte("SQLite format 3")) {
		return fmt.Errorf("%s is a SQLite database; export will not replace it", path)
	}
	return err
}

// keep puts the files in their places.
func (o *outputs) keep() error {
	for ; len(o.pending) > 0; o.pending = o.pending[1:] {
		out := o.pending[0]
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

// discard removes the files that were not kept.
func (o *outputs) discard() {
	for _, out := range o.pending {
		if _ = out.file.Close(); out.path != "" {
			_ = os.Remove(out.file.Name())
		}
	}
}
