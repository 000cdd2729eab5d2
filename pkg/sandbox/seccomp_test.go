//go:build linux

package sandbox

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// The filter runs in an interpreter here, for the calls that would do harm if a real one got through.
func TestLandlockFilter(t *testing.T) {
	const supervisor, upperHalf = 4242, 1 << 32
	program, err := compileFilter(slices.Concat(commonRules(), landlockRules(abiScopes, supervisor)))
	must(t, err)
	machine, err := bpf.NewVM(program)
	must(t, err)
	table, err := arch.GetInfo("")
	must(t, err)
	for _, test := range []struct {
		name   string
		number uint32
		args   []int64
		want   verdict
	}{
		{"kill a child", unix.SYS_KILL, []int64{supervisor + 1, 9}, allow},
		{"kill everyone", unix.SYS_KILL, []int64{-1, 9}, forbid},
		{"kill the supervisor with junk above the pid", unix.SYS_KILL, []int64{upperHalf | supervisor, 9}, forbid},
		{"type into a terminal", unix.SYS_IOCTL, []int64{0, upperHalf | unix.TIOCSTI}, forbid},
		{"TCP", unix.SYS_SOCKET, []int64{unix.AF_INET, unix.SOCK_STREAM | unix.SOCK_CLOEXEC, 0}, allow},
		{"multipath TCP", unix.SYS_SOCKET, []int64{unix.AF_INET, unix.SOCK_STREAM, unix.IPPROTO_MPTCP}, fail(unix.EAFNOSUPPORT)},
		{"vsock", unix.SYS_SOCKET, []int64{unix.AF_VSOCK, unix.SOCK_STREAM, 0}, fail(unix.EAFNOSUPPORT)},
		{"datagram pair", unix.SYS_SOCKETPAIR, []int64{unix.AF_UNIX, unix.SOCK_DGRAM, 0}, fail(unix.EAFNOSUPPORT)},
		{"Fast Open", unix.SYS_SENDTO, []int64{3, 0, 0, unix.MSG_FASTOPEN}, forbid},
		{"lease", unix.SYS_FCNTL, []int64{3, unix.F_SETLEASE}, forbid},
		{"io_uring", unix.SYS_IO_URING_SETUP, nil, absent},
		{"a future syscall", newestSyscall + 1, nil, absent},
	} {
		// The interpreter loads big-endian words.
		data := make([]byte, argumentsOffset+6*8)
		binary.BigEndian.PutUint32(data[numberOffset:], test.number)
		binary.BigEndian.PutUint32(data[archOffset:], uint32(table.ID))
		for i, arg := range test.args {
			binary.BigEndian.PutUint32(data[argumentsOffset+8*i:], uint32(arg))
			binary.BigEndian.PutUint32(data[argumentsOffset+8*i+4:], uint32(arg>>32))
		}
		if got, err := machine.Run(data); err != nil || verdict(got) != test.want {
			t.Errorf("%s: verdict %#x, %v; want %#x", test.name, got, err, test.want)
		}
	}
}
