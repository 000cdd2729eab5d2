"""Runs case code for the Go side: one JSON request a line, and one reply to each."""

from __future__ import annotations

import gc
import importlib
import inspect
import json
import math
import os
import queue
import runpy
import signal
import site
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fdegym_imports

MAX_DEPTH = 50
# Cases build many small objects that live to the end, so frequent collections find nothing.
ALLOCATIONS_PER_COLLECTION = 50_000


def build(workspace: str) -> None:
    # Admission compares two builds, which proves nothing if one can load what the other drew.
    del os.environ["FDEGYM_TASK_CACHE"]
    importlib.import_module("build_world").build(Path(workspace))


def script(path: str, args: list[str]) -> None:
    """As `python path args…` would."""
    sys.argv = [path, *args]
    fdegym_imports.search_first(os.path.dirname(path))
    try:
        runpy.run_path(path, run_name="__main__")
    except SystemExit as ending:
        if ending.code:
            raise


def pilot(workspace: str, number: int) -> dict[str, Any]:
    result = _as_dict(importlib.import_module("pilot").run(Path(workspace), number), "pilot.run")
    feedback = result["feedback"]
    return {
        "feedback": feedback if isinstance(feedback, str) else json.dumps(_plain(feedback)),
        "facts": _texts(result.get("facts")),
        "topics": _texts(result.get("topics")),
        "extra_cost": float(result.get("extra_cost") or 0),
        "stats": result.get("stats"),
    }


def grade(workspace: str, ctx: dict[str, Any], gateway: bool) -> dict[str, Any]:
    function = importlib.import_module("grader").grade
    ctx["facts"] = set(ctx["facts"])
    ctx["run_dir"] = Path(ctx["run_dir"]) if ctx["run_dir"] else None
    arguments = [Path(workspace), ctx] if gateway or _takes_two(function) else [Path(workspace)]
    detail = _as_dict(function(*arguments), "grader.grade")
    numbers = {key: detail.pop(key, None) for key in ("kpi", "kpi_baseline", "kpi_oracle")}
    return {
        **{key: None if value is None else float(value) for key, value in numbers.items()},
        "incidents": _texts(detail.pop("incidents", None)),
        "kpi_name": _text(detail.pop("kpi_name", None) or ""),
        "summary": _text(detail.pop("summary", None) or ""),
        "detail": detail,
    }


def markers() -> list[str] | None:
    function = getattr(importlib.import_module("grader"), "held_out_markers", None)
    return _texts(function()) if function else None


OPERATIONS: dict[str, Callable[..., object]] = {
    function.__name__: function for function in (build, script, pilot, grade, markers)
}


def _takes_two(function: Callable[..., object]) -> bool:
    return len(inspect.signature(function).parameters) >= 2


def _as_dict(value: object, origin: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise TypeError(f"{origin} must return a dict, not {type(value).__name__}")
    return dict(value)


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(_plain(value), ensure_ascii=False)


def _texts(values: Any) -> list[str]:
    """Takes one item, or any iterable of them."""
    items = [values] if isinstance(values, (str, dict)) and values else values or []
    listed = _plain(items if isinstance(items, (set, frozenset)) else list(items))
    return [_text(value) for value in listed]


def _plain(value: object, depth: int = 0) -> Any:
    """Make any value into strict JSON: no NaN, no lone surrogate, no cycle."""
    if value is None or isinstance(value, (bool, int)):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, (set, frozenset)):
        value = sorted(value, key=str)
    if depth < MAX_DEPTH and isinstance(value, dict):
        return {_plain(str(key)): _plain(item, depth + 1) for key, item in value.items()}
    if depth < MAX_DEPTH and isinstance(value, (list, tuple)):
        return [_plain(item, depth + 1) for item in value]
    return str(value).encode(errors="replace").decode()


def _case_traceback(fault: BaseException) -> str:
    """The traceback without the frames that are ours or the import system's."""
    ours = (__file__, fdegym_imports.__file__, runpy.__file__, importlib.__file__, "<frozen ")
    report = traceback.TracebackException.from_exception(fault)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "".join(report.format()).rstrip()


def _listen(descriptor: int, requests: queue.SimpleQueue[bytes]) -> None:
    """The pipe is also a lifeline: when the Go side dies, so does all that case code started."""
    with open(descriptor, "rb") as pipe:
        for line in pipe:
            requests.put(line)
    os.killpg(0, signal.SIGKILL)


def _enter(folder: str, environment: list[str], imports: list[str], root: str, cache: str) -> None:
    """Make this fork what a Python started in that folder and environment would be."""
    os.chdir(folder)
    os.environ.update(variable.partition("=")[::2] for variable in environment)
    sys.executable = os.environ["FDEGYM_CONFINED_PYTHON"]
    site.setquit()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    fdegym_imports.keep_compiled(root, cache)
    for place in reversed(imports):
        fdegym_imports.search_first(place)


def serve(requests_pipe: int, replies_pipe: int) -> None:
    """The first line holds the arguments of _enter, and gets no reply."""
    for descriptor in (requests_pipe, replies_pipe):
        os.set_inheritable(descriptor, False)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests_pipe, requests), daemon=True).start()
    _enter(**json.loads(requests.get()))
    with open(replies_pipe, "w", encoding="ascii") as replies:
        while True:
            request = json.loads(requests.get())
            try:
                reply = {"result": _plain(OPERATIONS[request["op"]](**request["args"]))}
            except BaseException as fault:
                reply = {"error": _plain(_case_traceback(fault))}
            print(json.dumps(reply), file=replies, flush=True)
