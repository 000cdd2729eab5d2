"""Keeping what depends on the task and seed alone, for the other runs of that world."""

from __future__ import annotations

import fcntl
import functools
import hashlib
import os
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

# The host gives each world a folder that delivered code cannot see. It may empty it at any time.
_FOLDER = "FDEGYM_TASK_CACHE"

Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])


def per_world(function: Function) -> Function:
    """Decorates a module's slow function, so that later runs of a world load its result.

    The result must follow from the arguments, the variant and the seed. Both it and the arguments
    must pickle. Each call gets a copy of its own; put functools.cache on top to share one.
    """

    @functools.wraps(function)
    def remembering(*args: object, **named: object) -> object:
        call = pickle.dumps((function.__module__, function.__qualname__, args, named))
        return remembered(hashlib.sha256(call).hexdigest(), lambda: function(*args, **named))

    return cast(Function, remembering)


def remembered(name: str, compute: Callable[[], Value]) -> Value:
    """Of several runs that need a value at once, one computes it and the rest wait."""
    folder = os.environ.get(_FOLDER)
    if not folder:
        return compute()
    path = Path(folder, f"{name}.pickle")
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with suppress(FileNotFoundError):
            return cast(Value, pickle.loads(path.read_bytes()))
        value, draft = compute(), path.with_suffix(".draft")
        draft.write_bytes(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
        draft.replace(path)
        return value


@contextmanager
def afresh() -> Iterator[None]:
    """Within the block nothing is loaded or kept."""
    folder = os.environ.pop(_FOLDER, None)
    try:
        yield
    finally:
        if folder:
            os.environ[_FOLDER] = folder
