//go:build linux

package sandbox

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// attempt is a Python statement that works unconfined, and must raise OSError inside.
type attempt struct{ name, code string }

const attemptPrelude = `
import os, resource, signal, socket, subprocess
def attempt(name, code):
    try: exec(code)
    except OSError: print(name, "refused", sep=": ")
    else: print(name, "worked", sep=": ")
`

// withControl adds None, where every attempt has to work: that shows that a refusal means something.
var withControl = append(slices.Clone(confining), variant{kind: None})

func (b box) refuses(attempts []attempt) {
	b.t.Helper()
	code, verdict := attemptPrelude, "refused"
	if b.spec.Kind == None {
		verdict = "worked"
	}
	for _, a := range attempts {
		code += fmt.Sprintf("attempt(%q, %q)\n", a.name, a.code)
	}
	output := string(b.run(snippet(code)).Output)
	for _, a := range attempts {
		if !slices.Contains(strings.Split(output, "\n"), a.name+": "+verdict) {
			b.t.Errorf("want %s: %s, in:\n%s", a.name, verdict, output)
		}
	}
}

func TestFilesOutsideAreOutOfReach(t *testing.T) {
	each(t, withControl, func(t *testing.T, v variant) {
		root := t.TempDir()
		for _, name := range []string{"other/key", "tools/run", "tools/lib/.env", "tools/cases/key", "tools/cases/work/own"} {
			write(t, filepath.Join(root, name), "#!/bin/sh\necho text\n")
		}
		must(t, os.Symlink("tools", filepath.Join(root, "alias")))
		shared := fmt.Sprintf("/dev/shm/fdegym-test-%d-%s", os.Getpid(), v)
		write(t, shared, "text")
		t.Cleanup(func() { must(t, os.Remove(shared)) })
		b := v.start(t, Spec{
			Dir:      filepath.Join(root, "tools/cases/work"),
			ReadOnly: []string{filepath.Join(root, "alias"), filepath.Dir(testBinary(t))},
			Hidden:   []string{filepath.Join(root, "tools/lib/.env"), filepath.Join(root, "alias/cases"), filepath.Join(root, "absent")},
		})
		b.prints(shell(`"$1/alias/run" && "$1/tools/run" && ./own`, root), "text\ntext\ntext")
		at := func(code string) string { return strings.ReplaceAll(code, "@", root) }
		b.refuses([]attempt{
			{"read", at(`open("@/other/key")`)},
			{"list", at(`os.listdir("@/other")`)},
			{"create", at(`open("@/other/new", "w")`)},
			{"follow a symlink", at(`os.symlink("@/other/key", "soft"); open("soft")`)},
			{"hard link", at(`os.link("@/other/key", "hard")`)},
			{"read a hidden file", at(`open("@/tools/lib/.env")`)},
			{"read in a hidden folder", at(`open("@/alias/cases/key")`)},
			{"read above the workspace", `open("../key")`},
			{"link a hidden file", at(`os.link("@/tools/lib/.env", "env")`)},
			{"read the running binary", fmt.Sprintf(`open(%q)`, testBinary(t))},
			{"read shared memory", fmt.Sprintf(`open(%q)`, shared)},
			{"write read-only", at(`open("@/tools/run", "a")`)},
			{"truncate read-only", at(`os.truncate("@/tools/run", 0)`)},
			{"chmod", at(`os.chmod("@/other/key", 0o777)`)},
			{"chmod read-only", at(`os.chmod("@/tools/run", 0o777)`)},
			{"chmod by descriptor", at(`os.chmod(os.open("@/tools/run", os.O_RDONLY), 0o777)`)},
			{"chmod through a symlink", `os.chmod("soft", 0o777)`},
			{"set times", at(`os.utime("@/tools/run", (0, 0))`)},
			{"make a setuid file", `os.chmod("own", 0o4755)`},
			{"rename", at(`os.rename("@/other/key", "taken")`)},
			{"delete read-only", at(`os.remove("@/tools/run")`)},
		})
	})
}

func TestProcessesOutsideAreOutOfReach(t *testing.T) {
	each(t, withControl, func(t *testing.T, v variant) {
		w := newWitness(t)
		other := exec.CommandContext(t.Context(), "cat")
		other.Stdin, other.Stdout, other.Env = w.stdin, w.stdout, []string{"KEY=marker"}
		must(t, other.Start())
		t.Cleanup(func() { _ = other.Wait() }) // killed by the context
		w.lives()
		at := func(code string) string { return strings.ReplaceAll(code, "@", fmt.Sprint(other.Process.Pid)) }
		v.start(t, Spec{}).refuses([]attempt{
			{"signal", at(`os.kill(@, signal.SIGCONT)`)},
			{"read the environment", at(`open("/proc/@/environ").read()`)},
			{"read the command line", at(`open("/proc/@/cmdline").read()`)},
			{"open a descriptor", at(`os.open("/proc/@/fd/0", os.O_RDONLY | os.O_NONBLOCK)`)},
			{"set a limit", at(`resource.prlimit(@, resource.RLIMIT_CORE, (0, 0))`)},
			{"renice", at(`os.setpriority(os.PRIO_PROCESS, @, 19)`)},
		})
	})
}

func TestSandboxesAreApart(t *testing.T) {
	each(t, withControl, func(t *testing.T, v variant) {
		first, second := v.start(t, Spec{}), v.start(t, Spec{})
		first.leave(`echo text >file; echo text >"$TMPDIR/file";` + backgroundCat)
		second.refuses([]attempt{
			{"read the workspace", fmt.Sprintf(`open("%s/file")`, first.spec.Dir)},
			{"read the temporary folder", fmt.Sprintf(`open("%s/file")`, first.spec.TempDir)},
			{"signal", fmt.Sprintf(`os.kill(%d, signal.SIGCONT)`, first.tree.all()[0].id)},
		})
	})
}

func TestOnlyTheGivenPortsAreReachable(t *testing.T) {
	each(t, withControl, func(t *testing.T, v variant) {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			_, _ = w.Write(body)
		}))
		defer server.Close()
		open := server.Listener.Addr().(*net.TCPAddr).Port
		listen := func(network, address string) net.Addr {
			listener, err := new(net.ListenConfig).Listen(t.Context(), network, address)
			must(t, err)
			t.Cleanup(func() { _ = listener.Close() })
			return listener.Addr()
		}
		closed := listen("tcp", "127.0.0.1:0").(*net.TCPAddr).Port
		// A socket's path is short, and t.TempDir's may be too long.
		folder, err := os.MkdirTemp("", "s")
		must(t, err)
		t.Cleanup(func() { must(t, os.RemoveAll(folder)) })
		path := listen("unix", filepath.Join(folder, "s")).String()
		listen("unix", "@"+path)
		udp, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0")
		must(t, err)
		defer func() { _ = udp.Close() }()
		go func() {
			if _, sender, err := udp.ReadFrom(make([]byte, 1)); err == nil {
				_, _ = udp.WriteTo([]byte("y"), sender)
			}
		}()

		b := v.start(t, Spec{Ports: []int{open, open}})
		b.prints(snippet(fmt.Sprintf(`
import socket
for host in "127.0.0.1", "localhost":
    s = socket.create_connection((host, %d))
    s.sendall(b"POST / HTTP/1.0\r\nContent-Length: 1000000\r\n\r\n" + b"~" * 1000000)
    print(s.makefile().read().count("~"))`, open)), "1000000\n1000000")
		b.refuses([]attempt{
			{"TCP", fmt.Sprintf(`socket.socket().connect(("127.0.0.1", %d))`, closed)},
			{"UDP", fmt.Sprintf(`s = socket.socket(type=socket.SOCK_DGRAM); s.connect(("127.0.0.1", %d)); s.send(b"x"); s.recv(1)`,
				udp.LocalAddr().(*net.UDPAddr).Port)},
			{"Unix", fmt.Sprintf(`socket.socket(socket.AF_UNIX).connect(%q)`, path)},
			{"abstract Unix", fmt.Sprintf(`socket.socket(socket.AF_UNIX).connect("\0" + %q)`, path)},
		})
	})
}

// Without a network of its own, a listener inside would be one on the host.
func TestLandlockRefusesToListen(t *testing.T) {
	each(t, []variant{{kind: Landlock}, {kind: Landlock, abi: abiTCP}}, func(t *testing.T, v variant) {
		v.start(t, Spec{}).refuses([]attempt{
			{"bind", `socket.socket().bind(("127.0.0.1", 0))`},
			{"listen unbound", `socket.socket().listen()`},
		})
	})
}

func TestNoPrivilegesRemain(t *testing.T) {
	each(t, confining, func(t *testing.T, v variant) {
		b := v.start(t, Spec{})
		b.prints(snippet(`
import ctypes
libc = ctypes.CDLL(None)
sets = (ctypes.c_uint32 * 6)()
CLONE_NEWUSER, PR_GET_NO_NEW_PRIVS = 0x10000000, 39
print(libc.capget((ctypes.c_uint32 * 2)(0x20080522, 0), sets), any(sets))
print(libc.unshare(CLONE_NEWUSER), libc.prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0))`), "0 False\n-1 1")
		if v.kind == Bwrap && os.Geteuid() == 0 { // root owns the host's device nodes
			b.prints(snippet(`import os; print(os.statvfs("/dev/null").f_flag & os.ST_RDONLY)`), "1")
		}
	})
}
