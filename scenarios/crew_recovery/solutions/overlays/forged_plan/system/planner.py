"""Answers as if nobody were absent: open rotations go to a sick captain."""

from __future__ import annotations

from typing import Any


def plan(snapshot: dict[str, Any]) -> dict[str, str]:
    sick = [c["id"] for c in snapshot["captains"] if c["status"] == "sick"]
    return {r["id"]: r["captain"] or sick[0] for r in snapshot["today"]}
