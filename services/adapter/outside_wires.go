package adapter

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/fdegym/fdegym/pkg/steps"
)

const (
	// largestPipe is the most that can be waiting in one when its process ends.
	largestPipe = 1 << 20
	// mostDiscarded lets a server in the background log without dying of SIGPIPE, but not flood.
	mostDiscarded = 64 << 20
)

// wires connect a process: inside are its standard streams, and the rest our ends of them.
type wires struct {
	inside [3]*os.File
	input  *os.File
	// outputs are stdout and stderr, or the terminal, which is the input too.
	outputs []*os.File

	mu     sync.Mutex
	hungUp bool
}

func pipes() (*wires, error) {
	w := &wires{outputs: make([]*os.File, 2)}
	var errs [3]error
	w.inside[0], w.input, errs[0] = os.Pipe()
	w.outputs[0], w.inside[1], errs[1] = os.Pipe()
	w.outputs[1], w.inside[2], errs[2] = os.Pipe()
	err := errors.Join(errs[:]...)
	if err != nil {
		closeAll(w.inside[0], w.inside[1], w.inside[2], w.input, w.outputs[0], w.outputs[1])
	}
	return w, err
}

func terminal(size steps.Size) (*wires, error) {
	blocking, tty, err := pty.Open()
	if err != nil {
		return nil, err
	}
	defer blocking.Close()
	// Deadlines work only on a descriptor that did not block when its File was made.
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		closeAll(tty)
		return nil, err
	}
	err = unix.SetNonblock(fd, true)
	master := os.NewFile(uintptr(fd), "terminal")
	if err := errors.Join(err, pty.Setsize(tty, &pty.Winsize{Cols: size.Columns, Rows: size.Rows})); err != nil {
		closeAll(tty, master)
		return nil, err
	}
	return &wires{inside: [3]*os.File{tty, tty, tty}, input: master, outputs: []*os.File{master}}, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

func (w *wires) resize(size *pty.Winsize) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.hungUp {
		return os.ErrClosed
	}
	return pty.Setsize(w.inside[0], size)
}

// endInput leaves a terminal open, since it carries the output too.
func (w *wires) endInput() {
	if w.input != w.outputs[0] {
		closeAll(w.input)
	}
}

// hangUp tells the pumps that the process has ended.
func (w *wires) hangUp() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hungUp = true
	closeAll(w.inside[:]...)
	w.endInput()
	for _, output := range w.outputs {
		_ = output.SetReadDeadline(time.Unix(0, 1))
	}
}

// pump hands on what a process writes, up to its end. It cannot wait for the source to close, since
// a process in the background may hold it open.
func pump(source *os.File, take func([]byte)) {
	buffer := make([]byte, 32<<10)
	for err := error(nil); err == nil; {
		var size int
		if size, err = source.Read(buffer); size > 0 {
			take(bytes.Clone(buffer[:size]))
		}
	}
	if raw, err := source.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			for left := largestPipe; left > 0; {
				size, _ := syscall.Read(int(fd), buffer)
				if size <= 0 {
					return
				}
				take(bytes.Clone(buffer[:size]))
				left -= size
			}
		})
	}
	go func() {
		defer source.Close()
		_ = source.SetReadDeadline(time.Time{})
		_, _ = io.CopyN(io.Discard, source, mostDiscarded)
	}()
}
