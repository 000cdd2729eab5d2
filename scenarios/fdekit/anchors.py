"""Baseline and reference, measured on the same data as the delivery."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fdekit.delivered import overruns
from fdekit.files import StrPath
from fdekit.memory import afresh, remembered

Measure = Callable[[Path], Mapping[str, Any]]


def grade_against_anchors(
    workspace: StrPath,
    measure: Measure,
    build: Callable[[Path], None],
    oracle: StrPath,
    measure_anchor: Measure | None = None,
) -> dict[str, Any]:
    """A whole result for grader.grade.

    measure(workspace) returns at least "kpi". It runs on the delivery, on a fresh build and on a
    fresh build that the oracle script has changed. measure_anchor stands in for it on those two
    where they need something of their own, such as fresh services.
    """
    # The anchors come first and leave no file, so delivered code can neither read nor spoil them.
    anchors = remembered(
        "anchors", lambda: _measure_anchors(measure_anchor or measure, build, Path(oracle))
    )
    return {**measure(Path(workspace)), **anchors}


def _measure_anchors(
    measure: Measure, build: Callable[[Path], None], oracle: Path
) -> dict[str, float]:
    # They draw their own data, so admission notices a per_world result that does not repeat.
    with tempfile.TemporaryDirectory() as scratch, _unconfined(), afresh():
        untouched, solved = Path(scratch, "untouched"), Path(scratch, "solved")
        (untouched / "deliverables").mkdir(parents=True)
        build(untouched)
        shutil.copytree(untouched, solved, symlinks=True)
        subprocess.run([sys.executable, str(oracle), str(solved)], check=True)
        overruns.clear()
        reference, baseline = measure(solved), measure(untouched)
        # On a starved machine a wrong anchor would be kept, and shift every score of this world.
        if overruns:
            raise RuntimeError(f"{overruns[0]} of the baseline or the oracle ran out of time")
        if reference.get("incidents"):
            raise RuntimeError(f"the oracle causes incidents: {reference['incidents']}")
        return {"kpi_baseline": baseline["kpi"], "kpi_oracle": reference["kpi"]}


@contextmanager
def _unconfined() -> Iterator[None]:
    """The oracle is case code, which the sandbox behind sys.executable cannot see."""
    confined = sys.executable
    sys.executable = os.environ.get("FDEGYM_CASE_PYTHON", confined)
    try:
        yield
    finally:
        sys.executable = confined
