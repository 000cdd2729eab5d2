"""Running delivered code and reading what it wrote.

Delivered code is untrusted. Nothing here raises or blocks because of what it does: a crash, a
hang or junk is the agent's result, and comes back as a value that the grader can score.
"""

from __future__ import annotations

import json
import os
import select
import sqlite3
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from fdekit.files import StrPath

MAX_REPLY_BYTES = 16 << 20
MAX_ROWS = 1_000_000
MAX_RESTARTS = 3
QUERY_SECONDS = 10.0
OUTPUT_TAIL_BYTES = 4000

_CALLEE = Path(__file__).with_name("callee.py")

# What has run out of time in this process.
overruns: list[str] = []


class Outcome(NamedTuple):
    """What delivered code gave back. error is empty when it worked."""

    value: Any = None
    error: str = ""


class Delivered:
    """Calls functions of a delivery in one long-lived process, with system/ as its folder.

    Arguments and results cross as JSON, one call at a time, so the code never sees a later
    record. Once total_seconds are spent, or after MAX_RESTARTS deaths, every call fails at once.
    """

    def __init__(
        self, system: StrPath, call_seconds: float = 10, total_seconds: float = 60
    ) -> None:
        self._system = Path(system)
        self._call_seconds = call_seconds
        self._seconds_left = total_seconds
        self._deaths = 0
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Delivered:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(self, entry: str, *args: object) -> Outcome:
        """Call entry, written module.function."""
        if self._seconds_left <= 0:
            overruns.append("all calls together")
        if self._deaths > MAX_RESTARTS or self._seconds_left <= 0:
            return Outcome(error="the delivered code kept crashing or ran out of time")
        request = json.dumps([entry, args]).encode() + b"\n"
        began = time.monotonic()
        try:
            line = self._exchange(request, began + min(self._call_seconds, self._seconds_left))
            value, error = json.loads(line, parse_constant=_refuse, parse_float=_finite)
            return Outcome(value, str(error))
        except (OSError, ValueError, TypeError, RecursionError) as fault:
            self._deaths += 1
            self.close()
            return Outcome(error=str(fault))
        finally:
            self._seconds_left -= time.monotonic() - began

    def close(self) -> None:
        """End the process. The next call starts a new one, with no memory of this one."""
        if self._process is not None:
            with self._process:
                self._process.kill()
            self._process = None

    def _exchange(self, request: bytes, deadline: float) -> bytes:
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-S", "-B", "-c", _CALLEE.read_text(encoding="utf-8")],
                cwd=self._system,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        assert self._process.stdin and self._process.stdout
        sink, source = self._process.stdin.fileno(), self._process.stdout.fileno()
        os.set_blocking(sink, False)
        unsent, reply = memoryview(request), bytearray()
        while unsent or not reply.endswith(b"\n"):
            left = deadline - time.monotonic()
            if left <= 0:
                overruns.append("a call")
                raise TimeoutError("the delivered code did not answer in time")
            readable, writable, _ = select.select([source], [sink] if unsent else [], [], left)
            if writable:
                unsent = unsent[os.write(sink, unsent) :]
            if readable:
                chunk = os.read(source, 1 << 16)
                if not chunk:
                    raise ChildProcessError("the delivered code exited")
                reply += chunk
                if len(reply) > MAX_REPLY_BYTES:
                    raise ValueError("the delivered code's answer is too large")
        return bytes(reply)


def _refuse(text: str) -> float:
    raise ValueError(f"the delivered code answered {text}")


def _finite(text: str) -> float:
    number = float(text)
    return number if abs(number) != float("inf") else _refuse(text)


def run_script(system: StrPath, args: Sequence[object], seconds: float = 30) -> Outcome:
    """Run `python ARGS…` in system/. The value is the end of what it printed."""
    with tempfile.TemporaryFile() as output:
        try:
            status = subprocess.run(
                [sys.executable, "-B", *map(str, args)],
                cwd=system,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=seconds,
                check=False,
            ).returncode
            error = f"exit status {status}" if status else ""
        except subprocess.TimeoutExpired:
            error = f"still running after {seconds:g} s"
            overruns.append("a script")
        except OSError as fault:
            error = str(fault)
        output.seek(max(0, output.seek(0, os.SEEK_END) - OUTPUT_TAIL_BYTES))
        return Outcome(output.read(OUTPUT_TAIL_BYTES).decode(errors="replace"), error)


def _is_plain_file(path: StrPath) -> bool:
    try:
        return stat.S_ISREG(os.lstat(path).st_mode)
    except OSError:
        return False


def read_output(path: StrPath) -> str:
    """The text of a file that delivered code could write; empty if it is not a plain file."""
    if not _is_plain_file(path):
        return ""
    try:
        with open(path, "rb") as file:
            return file.read(MAX_REPLY_BYTES).decode(errors="replace")
    except OSError:
        return ""


def read_rows(path: StrPath, query: str, args: Sequence[object] = ()) -> list[dict[str, Any]]:
    """Query a database that delivered code could write; no rows if it is missing or damaged.

    The cells can be of any SQLite type, whatever the schema says.
    """
    if not _is_plain_file(path):
        return []
    deadline = time.monotonic() + QUERY_SECONDS
    try:
        with closing(sqlite3.connect(path, timeout=1)) as db:
            db.row_factory = sqlite3.Row
            db.text_factory = lambda raw: raw.decode(errors="replace")
            db.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
            return [dict(row) for row in db.execute(query, args).fetchmany(MAX_ROWS)]
    except sqlite3.Error:
        return []
