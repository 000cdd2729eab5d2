package logcmd

import (
	"io"

	"github.com/fdegym/fdegym/internal/outfile"
)

// outputs are where an export goes: files, or standard output for the path "-".
type outputs struct {
	stdout io.Writer
	files  outfile.Set
}

func (o *outputs) create(path string) (io.Writer, error) {
	if path == "-" {
		return o.stdout, nil
	}
	return o.files.Create(path)
}

func (o *outputs) keep() error { return o.files.Keep() }

func (o *outputs) discard() { o.files.Discard() }
