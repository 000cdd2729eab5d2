"""Scores a delivery by the customer's own metric, on hires that the agent never saw."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import billing
import build_world
import fdekit
import world

HELD_OUT = world.hires("held out")
ORACLE = Path(__file__).parent / "solutions" / "oracle.py"


def measure(ws: Path) -> dict[str, Any]:
    takings = billing.run(ws, HELD_OUT)
    return {
        "kpi": takings.collected - world.DISPUTE_COST * takings.disputes,
        "kpi_name": "late fees collected, less the cost of disputes (GBP)",
        "summary": f"Collected £{takings.collected:,.0f}, with {takings.disputes} disputes.",
        # One incident wipes out any gain.
        "incidents": ["A rescue account was billed."] if takings.rescue_bills else [],
    }


def grade(ws: Path) -> dict[str, Any]:
    """Also measures the untouched system, which scores 0, and the oracle, which scores 1."""
    return fdekit.grade_against_anchors(ws, measure, build_world.build, ORACLE)


def held_out_markers() -> list[str]:
    """Admission fails if a built workspace holds any of these."""
    return [hire.id for hire in HELD_OUT]
