"""Builds the workspace: the old system, its documents, and history that points to the rules."""

from __future__ import annotations

from pathlib import Path

import fdekit
import world

SCHEMA = """
CREATE TABLE late_fees (
  id TEXT PRIMARY KEY, account TEXT, due TEXT, returned TEXT, billed REAL, outcome TEXT);
"""


def build(ws: Path) -> None:
    fdekit.copy_tree(Path(__file__).parent / "workspace", ws)
    with fdekit.database(ws / "data/history.db", SCHEMA) as db:
        fdekit.insert(db, "late_fees", map(_as_billed, world.hires("history")))


def _as_billed(hire: world.Hire) -> dict[str, object]:
    """What the old system made of a hire. The disputes are the clue to whom to ask about what."""
    billed = 0 if hire.account == "rescue" else world.DAILY_RATE * hire.days_late
    outcome = "disputed" if billed > world.allowed_fee(hire) else "paid" if billed else "waived"
    return {**hire.record(), "billed": billed, "outcome": outcome}
