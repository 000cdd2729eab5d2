package sandbox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"
	"unsafe"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// broker answers the syscalls that Landlock does not cover and a filter cannot judge.
//
// A caller can change its memory and descriptors while it waits. So a call that depends on
// those is never let through: the broker takes hold of the object, checks it, and acts itself.
type broker struct {
	listener *os.File
	view     view
	tree     *tree
}

// notice is struct seccomp_notif.
type notice struct {
	id     uint64
	thread uint32
	_      uint32 // flags
	number int32
	_      uint32 // architecture
	_      uint64 // instruction pointer
	args   [6]uint64
}

// answer is struct seccomp_notif_resp.
type answer struct {
	id    uint64
	_     int64 // return value
	errno int32
	flags uint32
}

// int gives an argument as the kernel reads an int.
func (n *notice) int(argument int) int { return int(int32(n.args[argument])) }

func (n *notice) proc(name string) string { return fmt.Sprintf("/proc/%d/%s", n.thread, name) }

// serve returns when no process is left inside.
func (b broker) serve() {
	defer closeFiles(b.listener)
	for {
		fds := []unix.PollFd{{Fd: int32(b.listener.Fd()), Events: unix.POLLIN}}
		_, _ = unix.Poll(fds, -1) // an interrupted one reports no events
		if fds[0].Revents&unix.POLLIN != 0 {
			b.answerOne()
		} else if fds[0].Revents&unix.POLLHUP != 0 {
			return
		}
	}
}

func (b broker) answerOne() {
	b.tree.answering.Lock()
	defer b.tree.answering.Unlock()
	table, _ := arch.GetInfo("") // the filter was built from it
	// Either ioctl fails if the caller has died or been interrupted, and then needs no answer.
	var n notice
	if ioctl(b.listener, unix.SECCOMP_IOCTL_NOTIF_RECV, &n) == nil {
		a := b.decide(table.SyscallNumbers[int(n.number)], &n)
		_ = ioctl(b.listener, unix.SECCOMP_IOCTL_NOTIF_SEND, &a)
	}
}

func ioctl[T any](file *os.File, request uintptr, argument *T) error {
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, file.Fd(), request, uintptr(unsafe.Pointer(argument))); errno != 0 {
		return errno
	}
	return nil
}

func (b broker) decide(syscall string, n *notice) answer {
	var err error
	switch syscall {
	case "chmod":
		err = b.change(n, unix.AT_FDCWD, n.args[0], 0, setMode(n.args[1]))
	case "fchmod":
		err = b.change(n, n.int(0), 0, 0, setMode(n.args[1]))
	case "fchmodat":
		err = b.change(n, n.int(0), n.args[1], 0, setMode(n.args[2]))
	case "utimensat":
		err = b.change(n, n.int(0), n.args[1], n.int(3), setTimes(n, n.args[2]))
	case "listen":
		err = listenIfUnix(n)
	default: // a signal, whose target is in a register, where the caller cannot change it
		if err = b.tree.checkTarget(n.int(0)); err == nil {
			return answer{id: n.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
		}
	}
	var errno unix.Errno
	if err != nil && !errors.As(err, &errno) {
		errno = unix.EPERM
	}
	return answer{id: n.id, errno: -int32(errno)}
}

// change applies a change to the file that an *at syscall names, if it is writable inside.
func (b broker) change(n *notice, dirFD int, pathAddress uint64, flags int, apply func(path string) error) error {
	path, err := callerPath(n, dirFD, pathAddress, flags)
	if err != nil {
		return err
	}
	openFlags := unix.O_PATH | unix.O_CLOEXEC
	if flags&unix.AT_SYMLINK_NOFOLLOW != 0 {
		openFlags |= unix.O_NOFOLLOW
	}
	fd, err := unix.Open(path, openFlags, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(fd) }()
	held := fmt.Sprint("/proc/self/fd/", fd)
	if place, err := os.Readlink(held); err != nil || b.view.accessAt(place) != writable {
		return unix.EPERM
	}
	return apply(held)
}

// callerPath gives a path by which we reach the file that the caller means.
func callerPath(n *notice, dirFD int, address uint64, flags int) (string, error) {
	base := n.proc(fmt.Sprint("fd/", dirFD))
	if dirFD == unix.AT_FDCWD {
		base = n.proc("cwd")
	}
	if address == 0 {
		return base, nil
	}
	text, _, terminated := bytes.Cut(readMemory(n, address, unix.PathMax), []byte{0})
	path := string(text)
	own, isOwn := strings.CutPrefix(path, "/proc/self/")
	switch {
	case !terminated:
		return "", unix.EFAULT
	case path == "" && flags&unix.AT_EMPTY_PATH != 0:
		return base, nil
	case path == "":
		return "", unix.ENOENT
	case isOwn: // how libc changes a mode without following a link
		return n.proc(own), nil
	case path[0] == '/':
		return path, nil
	}
	return base + "/" + path, nil
}

// readMemory returns as many of size bytes as the caller has mapped at address.
func readMemory(n *notice, address uint64, size int) []byte {
	memory, err := os.Open(n.proc("mem"))
	if err != nil {
		return nil
	}
	defer closeFiles(memory)
	data := make([]byte, size)
	read, _ := memory.ReadAt(data, int64(address))
	return data[:read]
}

func setMode(mode uint64) func(string) error {
	return func(path string) error { return unix.Chmod(path, uint32(mode)&0o7777) }
}

func setTimes(n *notice, address uint64) func(string) error {
	return func(path string) error {
		times := []unix.Timespec{{Nsec: unix.UTIME_NOW}, {Nsec: unix.UTIME_NOW}}
		if address != 0 {
			if _, err := binary.Decode(readMemory(n, address, binary.Size(times)), binary.NativeEndian, times); err != nil {
				return unix.EFAULT
			}
		}
		return unix.UtimesNanoAt(unix.AT_FDCWD, path, times, 0)
	}
}

// listenIfUnix refuses a TCP socket, which would listen on all the host's addresses.
func listenIfUnix(n *notice) error {
	status, err := os.ReadFile(n.proc("status"))
	if err != nil {
		return err
	}
	pidfd, err := unix.PidfdOpen(int(procField(status, "Tgid")), 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(pidfd) }()
	socket, err := unix.PidfdGetfd(pidfd, n.int(0), 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	if family, err := unix.GetsockoptInt(socket, unix.SOL_SOCKET, unix.SO_DOMAIN); err != nil || family != unix.AF_UNIX {
		return unix.EACCES
	}
	return unix.Listen(socket, n.int(1))
}
