package pyhost

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// interpreterSettings are read as Python starts, so the forker has them on behalf of its forks.
var interpreterSettings = []string{"TZ=UTC", "PYTHONUTF8=1", "PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1"}

// forker is the Go end of fdegym_forker.py. Forking it costs a small part of starting Python and
// importing the standard library again.
type forker struct {
	cmd    *exec.Cmd
	conn   *net.UnixConn
	output tail
	// answers has one for each request, and is closed when the forker has ended.
	answers chan forked
}

// forked is a process that leads a group of its own, or the reason why there is none.
type forked struct {
	pid int
	// ended says how it did, once.
	ended chan string
	err   error
}

var errForkerGone = errors.New("the Python that starts case code has ended")

// fork starts a process that runs fdegym_host.py. A forker that has died is replaced.
func (h *Host) fork(ctx context.Context, requests, replies, output *os.File) (child forked) {
	select {
	case h.forking <- struct{}{}:
		defer func() { <-h.forking }()
	case <-ctx.Done():
		return forked{err: context.Cause(ctx)}
	}
	if h.forker != nil {
		if child = h.forker.fork(requests, replies, output); !errors.Is(child.err, errForkerGone) {
			return child
		}
	}
	if h.forker, child.err = startForker(h.Python.Executable, h.harnessDir()); child.err != nil {
		return child
	}
	return h.forker.fork(requests, replies, output)
}

func startForker(python, harnessDir string) (*forker, error) {
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	defer ours.Close()
	conn, err := net.FileConn(ours)
	if err != nil {
		return nil, err
	}
	f := &forker{answers: make(chan forked, 1)}
	f.conn, _ = conn.(*net.UnixConn)
	// Cases use the standard library alone, so site is skipped.
	f.cmd = exec.Command(python, "-S", "-B", filepath.Join(harnessDir, "fdegym_forker.py")) //nolint:noctx // it serves many runs
	f.cmd.Dir, f.cmd.Env, f.cmd.ExtraFiles = harnessDir, interpreterSettings, []*os.File{theirs}
	f.cmd.Stdout, f.cmd.Stderr, f.cmd.SysProcAttr = &f.output, &f.output, &syscall.SysProcAttr{Setpgid: true}
	if err := f.cmd.Start(); err != nil {
		_ = conn.Close()
		return nil, err
	}
	go f.listen()
	return f, nil
}

func socketPair() (ours, theirs *os.File, err error) {
	// No other child may inherit them, and macOS cannot say so as it makes them.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(pair[0])
	syscall.CloseOnExec(pair[1])
	return os.NewFile(uintptr(pair[0]), "forker"), os.NewFile(uintptr(pair[1]), "forker"), nil
}

// fork must not overlap with another.
func (f *forker) fork(streams ...*os.File) forked {
	descriptors := make([]int, len(streams))
	for i, stream := range streams {
		descriptors[i] = int(stream.Fd()) // which also makes it blocking, as Python expects
	}
	if _, _, err := f.conn.WriteMsgUnix([]byte{0}, syscall.UnixRights(descriptors...), nil); err != nil {
		_ = f.conn.Close()
	}
	if child, answered := <-f.answers; answered {
		return child
	}
	return forked{err: fmt.Errorf("%w (%s): %s", errForkerGone, f.cmd.ProcessState, f.output.String())}
}

func (f *forker) listen() {
	living := map[int]chan string{}
	for lines := bufio.NewScanner(f.conn); lines.Scan(); {
		verb, rest, _ := strings.Cut(lines.Text(), " ")
		number, text, _ := strings.Cut(rest, " ")
		switch pid, _ := strconv.Atoi(number); {
		case verb == "started":
			living[pid] = make(chan string, 1)
			f.answers <- forked{pid: pid, ended: living[pid]}
		case verb == "failed":
			f.answers <- forked{err: errors.New(text)}
		case living[pid] != nil:
			living[pid] <- text
			delete(living, pid)
		}
	}
	_ = f.conn.Close()
	for _, ended := range living {
		ended <- errForkerGone.Error()
	}
	_ = f.cmd.Wait() // fork reports how it ended
	close(f.answers)
}

// stop ends the forker and waits. Processes that still live are then killed by their owners.
func (f *forker) stop() {
	_ = f.conn.Close()
	<-f.answers
}
