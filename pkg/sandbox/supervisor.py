"""The resident parent of every command in one sandbox.

Descriptor 3 is a socket to the Go process. A message, either way, is a four-byte length and
NUL-separated fields, and may carry descriptors. When the socket closes, everything ends.

Start-up time counts, so this uses _socket and _signal, whose wrappers are slow to import.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import errno
import os
import resource
import select
import sys

MAX_DESCRIPTORS = 128
LINUX = sys.platform == "linux"
SIGNALS = _signal.valid_signals() - {_signal.SIGKILL, _signal.SIGSTOP}

PR_SET_DUMPABLE = 4
PR_CAPBSET_DROP = 24
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
CAPABILITY_VERSION_3 = 0x20080522
SECCOMP_SET_MODE_FILTER = 1
# MS_RDONLY | MS_NOSUID | MS_NOEXEC | MS_REMOUNT | MS_BIND
REMOUNT_READ_ONLY = 0x1 | 0x2 | 0x8 | 0x20 | 0x1000

if LINUX:
    import ctypes

    LIBC = ctypes.CDLL(None, use_errno=True)

control = _socket.socket(fileno=3)


def send(*fields: object, fds: list[int] | None = None) -> None:
    body = b"\0".join(os.fsencode(str(field)) for field in fields)
    packed = b"".join(fd.to_bytes(4, sys.byteorder) for fd in fds or [])
    rights = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)] if packed else []
    control.sendmsg([len(body).to_bytes(4, "big"), body], rights)


def receive() -> tuple[list[bytes], list[int]]:
    head, rights, _, _ = control.recvmsg(4, _socket.CMSG_SPACE(4 * MAX_DESCRIPTORS))
    if not head:
        raise EOFError
    fds = [fd for _, _, packed in rights for fd in memoryview(packed).cast("i")]
    for fd in fds:
        os.set_inheritable(fd, False)
    head += read_exactly(4 - len(head))
    return read_exactly(int.from_bytes(head, "big")).split(b"\0"), fds


def read_exactly(size: int) -> bytes:
    data = b""
    while len(data) < size:
        chunk = control.recv(size - len(data))
        if not chunk:
            raise EOFError
        data += chunk
    return data


def libc(name: str, *args: object) -> int:
    words = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    result: int = getattr(LIBC, name)(*words)
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}({args[0]!r}): {os.strerror(code)}")
    return result


def prctl(option: int, value: int) -> None:
    libc("prctl", option, value, 0, 0, 0)


def signal_group(group: int, number: int) -> bool:
    """Signal a process group, and say whether it still exists."""
    try:
        os.killpg(group, number)
    except (ProcessLookupError, PermissionError):
        return False
    return True


def leave_keeper_behind() -> None:
    """Fork. The parent stays unconfined, and kills whatever outlives the supervisor."""
    prctl(PR_SET_CHILD_SUBREAPER, 1)
    supervisor = os.fork()
    if supervisor == 0:
        prctl(PR_SET_CHILD_SUBREAPER, 1)
        return
    control.close()
    os.waitpid(supervisor, 0)
    while True:
        with open(f"/proc/self/task/{os.getpid()}/children", "rb") as listing:
            orphans = [int(pid) for pid in listing.read().split()]
        if not orphans:
            os._exit(0)
        for pid in orphans:
            signal_group(os.getpgid(pid), _signal.SIGKILL)
            os.kill(pid, _signal.SIGKILL)
        for pid in orphans:
            os.waitpid(pid, 0)


def listen(port: int) -> int:
    listener = _socket.socket()
    listener.bind(("127.0.0.1", port))
    listener.listen(128)
    return listener.detach()


def lower_limit(name: str, value: int) -> None:
    which = getattr(resource, name)
    _, ceiling = resource.getrlimit(which)
    if ceiling != resource.RLIM_INFINITY:
        value = min(value, ceiling)
    resource.setrlimit(which, (value, value))


def drop_privileges() -> None:
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    # Only root may shrink the bounding set. For others, no_new_privs makes it harmless.
    for capability in range(64):
        LIBC.prctl(PR_CAPBSET_DROP, capability, 0, 0, 0)
    libc("capset", (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)())
    prctl(PR_SET_DUMPABLE, 0)


def load_filter(syscall: int, flags: int, code: bytes) -> int:
    buffer = ctypes.create_string_buffer(code)
    program = (ctypes.c_size_t * 2)(len(code) // 8, ctypes.addressof(buffer))
    return libc("syscall", syscall, SECCOMP_SET_MODE_FILTER, flags, program)


def confine() -> None:
    """Take the set-up steps that Go sends, and hand back the descriptors that they make."""
    steps, given = receive()
    made = []
    for step in steps:
        verb, *args = step.decode().split()
        if verb == "listen":
            made.append(listen(int(args[0])))
        elif verb == "limit":
            lower_limit(args[0], int(args[1]))
        elif verb == "read-only":
            libc("mount", None, args[0].encode(), None, REMOUNT_READ_ONLY, None)
        elif verb == "drop-privileges":
            drop_privileges()
        elif verb == "landlock":
            libc("syscall", int(args[0]), given[0], 0)
        elif verb == "seccomp":
            listener = load_filter(int(args[0]), int(args[1]), bytes.fromhex(args[2]))
            made += [listener] if listener else []
        else:
            raise ValueError(f"unknown step {verb}")
    send("ready", fds=made)
    for fd in given + made:
        os.close(fd)


def spawn(args: list[bytes], env: dict[bytes, bytes], stdio: list[int]) -> int:
    os.putenv(b"PATH", env[b"PATH"])  # posix_spawnp searches the caller's PATH
    actions = [(os.POSIX_SPAWN_DUP2, fd, target) for target, fd in enumerate(stdio)]
    return os.posix_spawnp(
        args[0], args, env, file_actions=actions, setsid=True, setsigdef=SIGNALS, setsigmask=()
    )


def spawn_on_terminal(args: list[bytes], env: dict[bytes, bytes], stdio: list[int]) -> int:
    """Like spawn, with a slower fork, because posix_spawn cannot claim a terminal."""
    import fcntl
    import termios

    failure, report = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            os.setsid()
            for target, fd in enumerate(stdio):
                os.dup2(fd, target)
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            for number in SIGNALS:
                _signal.signal(number, _signal.SIG_DFL)
            os.execvpe(args[0], args, env)
        except OSError as error:
            os.write(report, bytes([error.errno or errno.EINVAL]))
        finally:
            os._exit(126)
    os.close(report)
    code = os.read(failure, 1)
    os.close(failure)
    if code:
        raise OSError(code[0], os.strerror(code[0]))
    return pid


class Commands:
    """The commands that are running, and the process groups that they may have left."""

    def __init__(self) -> None:
        self.ids: dict[int, int] = {}
        self.groups: set[int] = set()
        self.null = os.open(os.devnull, os.O_RDONLY)

    def start(self, fields: list[bytes], fds: list[int]) -> None:
        ident, terminal, folder, count, *rest = fields
        args = rest[: int(count)]
        env = {key: value for key, _, value in (e.partition(b"=") for e in rest[int(count) :])}
        stdio = [self.null, *fds][-3:]
        culprit = folder
        try:
            os.chdir(folder)
            culprit = args[0]
            pid = (spawn_on_terminal if terminal == b"true" else spawn)(args, env, stdio)
        except OSError as error:
            code = 127 if error.errno == errno.ENOENT and culprit is not folder else 126
            send(int(ident), "ended", code, f"{os.fsdecode(culprit[:200])}: {error.strerror}")
        else:
            self.ids[pid] = int(ident)
            self.groups.add(pid)
            send(int(ident), "started")
        finally:
            for fd in fds:
                os.close(fd)

    def kill(self, ident: int) -> None:
        for pid, owner in self.ids.items():
            if owner == ident:
                signal_group(pid, _signal.SIGKILL)

    def signal_all(self, number: int) -> None:
        self.groups = {group for group in self.groups if signal_group(group, number)}

    def reap(self) -> None:
        while True:
            try:
                pid, status = os.waitpid(-1, os.WNOHANG)
            except ChildProcessError:
                return
            if pid == 0:
                return
            if pid in self.ids:
                code = os.waitstatus_to_exitcode(status)
                send(self.ids.pop(pid), "ended", code if code >= 0 else 128 - code, "")
                if LINUX:
                    self.groups.discard(pid)  # strays are found as descendants there
                else:
                    self.signal_all(0)


def serve(commands: Commands) -> None:
    exits, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    _signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    _signal.signal(_signal.SIGCHLD, lambda *_: None)
    _signal.siginterrupt(_signal.SIGCHLD, False)
    while True:
        ready, _, _ = select.select([exits, control.fileno()], [], [])
        if exits in ready:
            os.read(exits, 4096)
            commands.reap()
        if control.fileno() in ready:
            (verb, *fields), fds = receive()
            if verb == b"start":
                commands.start(fields, fds)
            elif verb == b"kill":
                commands.kill(int(fields[0]))
            elif verb == b"signal":
                commands.signal_all(int(fields[1]))
                send(int(fields[0]), "ended", 0, "")


def main() -> None:
    os.set_inheritable(control.fileno(), False)
    os.closerange(control.fileno() + 1, max(map(int, os.listdir("/dev/fd"))) + 1)
    # Process 1 is immune to exactly those signals for which it has no handler.
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    if LINUX:
        if "--keeper" in sys.argv:
            leave_keeper_behind()
        os.setsid()
    commands = Commands()
    try:
        send("hello")
        confine()
        serve(commands)
    except (EOFError, ConnectionError):
        commands.signal_all(_signal.SIGKILL)
        os._exit(0)


if __name__ == "__main__":
    main()
