"""Runs a delivered scheduler against the plant."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path

import fdekit
import works
from history import plant_before
from plant import Plant

MAX_LINES, MAX_CEILING = 200, 10_000_000

_past = fdekit.per_world(plant_before)


def replay(ws: Path, first: int, end: int) -> tuple[Plant, list[str]]:
    """The plant after those weeks, and what went wrong on each Friday that had no plan."""
    plant, faults = _past(first), []
    plant.open_books()
    plant.ceiling = _ceiling(ws)
    with fdekit.Delivered(ws / "system") as system:
        for _ in range(first, end):
            plant.work_week()
            plan, error = system.call("scheduler.plan", plant.report())
            if not isinstance(plan, dict):
                faults.append(f"{works.friday(plant.week)}: {error or 'the plan is not a dict'}")
                plan = {}
            plant.carry_out(*(_names(plan.get(key)) for key in ("jobs", "orders", "key_out")))
    return plant, faults


def job_counts(plant: Plant) -> dict[str, int]:
    return dict(sorted(Counter(why for _, _, why, _ in plant.jobs).items()))


def _names(listed: object) -> list[str]:
    if not isinstance(listed, list):
        return []
    return [name for name in listed[:MAX_LINES] if isinstance(name, str)]


def _ceiling(ws: Path) -> float:
    """The ERP keeps the old figure when it cannot read a new one."""
    try:
        figure = json.loads(fdekit.read_output(ws / "system/config/stores.json"))["ceiling_gbp"]
        return float(min(figure, MAX_CEILING)) if figure >= 0 else works.OLD_CEILING
    except (ValueError, TypeError, KeyError, RecursionError):
        return works.OLD_CEILING
