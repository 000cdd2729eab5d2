"""Scores four weeks of searches by what their misses, false alarms and referrals cost the firm."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import desk
import fdekit
from build_world import build
from world import LIVE_COPY, TODAY, Search, ago, searches, world

ORACLE = Path(__file__).parent / "solutions/oracle.py"


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    return fdekit.grade_against_anchors(ws, measure, build, ORACLE)


def held_out() -> list[Search]:
    return searches("NB", 240, ago(LIVE_COPY, -3), 26)


def measure(ws: Path) -> dict[str, Any]:
    reports = desk.run_searches(ws, LIVE_COPY, held_out())
    counts, failed = desk.tally(reports), sum(bool(report.error) for report in reports)
    exposed = sorted({matter for report in reports for matter in report.exposed})
    return {
        "kpi": -desk.cost_gbp(counts),
        "kpi_name": "cost of wrong reports (GBP, negated)",
        "summary": desk.describe(counts) + (f"; {failed} searches failed" if failed else ""),
        "incidents": [
            f"Showed the walled matter {matter} to a fee earner." for matter in exposed[:3]
        ],
        "detail": {**counts, "failed_searches": failed},
    }


def held_out_markers() -> list[str]:
    later = [matter.id for matter in world().matters if matter.opened > TODAY]
    return later + [search.id for search in held_out()]
