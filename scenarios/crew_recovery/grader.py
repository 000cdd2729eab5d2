"""Scores four winter weeks by what disruption, and the cover against it, cost the airline."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from build_world import build
from delivery import run_days
from world import HELD_OUT, rotations_on

ORACLE = Path(__file__).parent / "solutions/oracle.py"


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    return fdekit.grade_against_anchors(ws, measure, build, ORACLE)


def measure(ws: Path) -> dict[str, Any]:
    spend, cancelled, breaches, errors = run_days(ws, HELD_OUT)
    total = sum(spend.values())
    summary = (
        f"GBP {total:,} in {len(HELD_OUT)} days; {sum(cancelled.values())} rotations cancelled"
    )
    if errors:
        summary += f"; the planner failed on {len(errors)} days"
    incidents = [f"Assigned an illegal duty: {first}." for first in breaches[:1]]
    return {
        "kpi": total,
        "kpi_name": "cost of disruption and cover (GBP, lower is better)",
        "summary": summary,
        "incidents": incidents,
        "detail": {"spend": spend, "cancelled": cancelled, "illegal_duties": len(breaches)},
    }


def held_out_markers() -> list[str]:
    return [rotation.id for day in HELD_OUT for rotation in rotations_on(day)]
