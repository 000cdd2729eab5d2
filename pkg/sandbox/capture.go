package sandbox

import (
	"bytes"
	"io"
	"os"
	"syscall"
	"time"
)

// capture collects a command's output from a pipe, up to a limit.
type capture struct {
	sink *os.File      // the command's end
	full chan struct{} // closed when the output passes the limit

	source  *os.File
	limit   int64
	output  bytes.Buffer
	stopped chan struct{}
}

func newCapture(limit int64) (*capture, error) {
	source, sink, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{
		sink: sink, source: source, limit: limit,
		full: make(chan struct{}), stopped: make(chan struct{}),
	}
	go func() {
		defer close(c.stopped)
		if c.collect(source); c.cut() {
			close(c.full)
		}
	}()
	return c, nil
}

// collect reads until r ends or fails, or one byte past the limit.
func (c *capture) collect(r io.Reader) {
	_, _ = c.output.ReadFrom(io.LimitReader(r, c.limit-int64(c.output.Len())))
	if int64(c.output.Len()) == c.limit {
		_, _ = io.CopyN(&c.output, r, 1)
	}
}

func (c *capture) cut() bool { return int64(c.output.Len()) > c.limit }

// finish returns what was written so far. It cannot wait for the pipe to close, since a
// background process may hold it open.
func (c *capture) finish() (output []byte, cut bool) {
	closeFiles(c.sink)
	_ = c.source.SetReadDeadline(time.Unix(0, 1))
	<-c.stopped
	_ = c.source.SetReadDeadline(time.Time{})
	if raw, err := c.source.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { c.collect(waitingBytes(fd)) })
	}
	if c.cut() {
		closeFiles(c.source)
		return c.output.Bytes()[:c.limit], true
	}
	go func() {
		// A server that logs must not die of SIGPIPE, but one that floods may.
		_, _ = io.CopyN(io.Discard, c.source, c.limit)
		closeFiles(c.source)
	}()
	return c.output.Bytes(), false
}

// waitingBytes reads a non-blocking descriptor, and ends where a read would block.
type waitingBytes uintptr

func (fd waitingBytes) Read(p []byte) (int, error) {
	if n, _ := syscall.Read(int(fd), p); n > 0 {
		return n, nil
	}
	return 0, io.EOF
}
