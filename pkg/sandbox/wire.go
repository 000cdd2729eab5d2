package sandbox

import (
	"encoding/binary"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"syscall"
)

// wire carries messages to and from the supervisor: a four-byte length, then NUL-separated
// fields. Descriptors ride along with the first bytes.
type wire struct {
	conn    *net.UnixConn
	sending sync.Mutex
}

// newWire returns a wire and the supervisor's end of it.
func newWire() (*wire, *os.File, error) {
	// Not every system has SOCK_CLOEXEC, and no other child may inherit these.
	syscall.ForkLock.RLock()
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(fds[0])
		syscall.CloseOnExec(fds[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	ours, theirs := os.NewFile(uintptr(fds[0]), "wire"), os.NewFile(uintptr(fds[1]), "wire")
	defer closeFiles(ours)
	conn, err := net.FileConn(ours)
	if err != nil {
		closeFiles(theirs)
		return nil, nil, err
	}
	return &wire{conn: conn.(*net.UnixConn)}, theirs, nil
}

func (w *wire) send(fields []string, files ...*os.File) error {
	body := strings.Join(fields, "\x00")
	message := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
	var rights []byte
	if len(files) > 0 {
		fds := make([]int, len(files))
		for i, file := range files {
			fds[i] = int(file.Fd())
		}
		rights = syscall.UnixRights(fds...)
	}
	w.sending.Lock()
	defer w.sending.Unlock()
	n, _, err := w.conn.WriteMsgUnix(message, rights, nil)
	if err == nil && n < len(message) {
		_, err = w.conn.Write(message[n:])
	}
	return err
}

func (w *wire) receive() (fields []string, files []*os.File, err error) {
	var head [4]byte
	rights := make([]byte, syscall.CmsgSpace(4*maxPorts))
	n, rightsLen, _, _, err := w.conn.ReadMsgUnix(head[:], rights)
	if err != nil {
		return nil, nil, err
	}
	if _, err := io.ReadFull(w.conn, head[n:]); err != nil {
		return nil, nil, err
	}
	body := make([]byte, binary.BigEndian.Uint32(head[:]))
	if _, err := io.ReadFull(w.conn, body); err != nil {
		return nil, nil, err
	}
	files, err = parseRights(rights[:rightsLen])
	return strings.Split(string(body), "\x00"), files, err
}

func parseRights(rights []byte) ([]*os.File, error) {
	messages, err := syscall.ParseSocketControlMessage(rights)
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	fds, err := syscall.ParseUnixRights(&messages[0])
	files := make([]*os.File, len(fds))
	for i, fd := range fds {
		files[i] = os.NewFile(uintptr(fd), "from the supervisor")
	}
	return files, err
}

// closeFiles closes descriptors that hold no unwritten data.
func closeFiles(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
