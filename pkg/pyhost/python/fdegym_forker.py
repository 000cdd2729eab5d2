"""Loads the standard library once, and forks a process for each piece of case code.

Descriptor 3 is a socket to the Go side, which sends one byte with the new process's requests,
replies and output. It is answered with lines: "started PID" or "failed 0 WHY" at once, and later
"ended PID HOW". No case code or case data ever enters this process, so each fork starts clean.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import os
import select
import signal
import socket
import traceback

import fdegym_host

# What the kit and most cases import, beyond what fdegym_host does.
PRELOADED = (
    "argparse csv dataclasses datetime hmac http.server pickle random secrets shutil sqlite3 "
    "subprocess tempfile"
)


def fork(streams: list[int], ours: list[int]) -> int:
    pid = os.fork()
    if pid == 0:
        try:
            os.setpgid(0, 0)
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            requests, replies, output = streams
            os.dup2(output, 1)
            os.dup2(output, 2)
            for descriptor in (output, *ours):
                os.close(descriptor)
            fdegym_host.serve(requests, replies)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    # Both sides do it, so that the group exists before either goes on.
    with contextlib.suppress(OSError):
        os.setpgid(pid, pid)
    return pid


def reap() -> str:
    report = ""
    with contextlib.suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            code = os.waitstatus_to_exitcode(ended[1])
            how = (
                f"exit status {code}" if code >= 0 else f"signal: {signal.strsignal(-code)}".lower()
            )
            report += f"ended {ended[0]} {how}\n"
    return report


def main() -> None:
    for name in PRELOADED.split():
        with contextlib.suppress(ImportError):  # Only a case that needs it should fail.
            importlib.import_module(name)
    gc.freeze()  # A collection in a fork would copy every page that it looked at.
    control = socket.socket(fileno=3)
    exits, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        ready, _, _ = select.select([exits, control.fileno()], [], [])
        if exits in ready:
            os.read(exits, 4096)
            control.sendall(reap().encode())
        if control.fileno() in ready:
            asked, streams, _, _ = socket.recv_fds(control, 1, 3)
            if not asked:
                os._exit(0)
            try:
                report = f"started {fork(streams, [control.fileno(), exits, wakeup])}\n"
            except OSError as fault:
                report = f"failed 0 {fault}\n"
            for descriptor in streams:
                os.close(descriptor)
            control.sendall(report.encode())


if __name__ == "__main__":
    main()
