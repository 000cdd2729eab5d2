"""Builds the workspace: the desk's planner, its documents, and eight weeks of what it did."""

from __future__ import annotations

import importlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import fdekit
from operation import Day, operate
from world import BASES, HISTORY, PARAMS, ROUTES, captains_on

STATIC = Path(__file__).parent / "workspace"

SCHEMA = """
CREATE TABLE airports (code TEXT PRIMARY KEY, name TEXT, is_base INTEGER);
CREATE TABLE movements (rotation_id TEXT, day TEXT, tail TEXT, base TEXT, via TEXT, std INTEGER,
  sta INTEGER, pax INTEGER, rostered_captain TEXT, captain TEXT, atd INTEGER, ata INTEGER,
  status TEXT, reason TEXT);
CREATE TABLE crew_days (day TEXT, captain TEXT, base TEXT, roster TEXT, status TEXT,
  off_duty INTEGER, changed INTEGER);
"""


def build(ws: Path) -> None:
    fdekit.copy_tree(STATIC, ws, PARAMS)
    days = _history()
    with fdekit.database(ws / "data/ops.db", SCHEMA) as db:
        airports = [(code, name, 1) for code, name in BASES.items()]
        airports += [(code, route.name, 0) for code, route in ROUTES.items()]
        db.executemany("INSERT INTO airports VALUES (?, ?, ?)", airports)
        fdekit.insert(db, "movements", (row for day in days for row in _movements(day)))
        fdekit.insert(db, "crew_days", (row for day in days for row in _crew_days(day)))
    fdekit.write(ws / "data/snapshots.jsonl", "".join(json.dumps(d.snapshot) + "\n" for d in days))


def _history() -> list[Day]:
    """The past is flown by the case's own copy of the old planner, never by a delivered one."""
    sys.path.append(str(STATIC / "system"))
    try:
        return list(operate(HISTORY, importlib.import_module("planner").plan, []))
    finally:
        sys.path.pop()


def _movements(day: Day) -> Iterator[dict[str, object]]:
    rng = fdekit.rng("movement log", day.when)
    for r, captain, late, cancelled in sorted(day.movements):
        reason = "ROTATIONAL" if late > 15 else None
        # Whatever goes wrong first thing, or ends in a cancellation, is put down to a shortage.
        if cancelled or (reason and r.id.endswith("1")):
            reason = "CREW SHORTAGE"
        row = {
            "rotation_id": r.id,
            "day": day.when.isoformat(),
            **{name: getattr(r, name) for name in ("tail", "base", "via", "std", "sta", "pax")},
            "rostered_captain": r.captain,
            "captain": captain,
            "atd": None if cancelled else r.std + late,
            "ata": None if cancelled or rng.random() < 0.02 else r.sta + late + r.overrun,
            "status": "cancelled" if cancelled else "flown",
            "reason": reason,
        }
        yield from [row] * (2 if rng.random() < 0.015 else 1)


def _crew_days(day: Day) -> Iterator[dict[str, object]]:
    for captain in captains_on(day.when):
        off_duty, changed = day.releases.get(captain.id, (None, False))
        yield {
            "day": day.when.isoformat(),
            "captain": captain.id,
            "base": captain.base,
            "roster": captain.roster,
            "status": captain.status,
            "off_duty": off_duty,
            "changed": changed,
        }
