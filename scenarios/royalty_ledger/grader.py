"""Scores the first three closes of 2026 by what their wrong statements cost the label."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from build_world import build
from closes import run_closes
from quarters import LIVE, period_of
from world import world

ORACLE = Path(__file__).parent / "solutions/oracle.py"


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    return fdekit.grade_against_anchors(ws, measure, build, ORACLE)


def measure(ws: Path) -> dict[str, Any]:
    audited = run_closes(ws, LIVE)
    summary = (
        f"{audited.outcomes['right']} of {len(audited.verdicts)} statements right; "
        f"the rest cost GBP {audited.cost_gbp:,.0f}"
    )
    if audited.failures:
        summary += f"; {len(audited.failures)} of {len(LIVE)} closes failed"
    altered = ", ".join(sorted(audited.altered))
    return {
        "kpi": audited.cost_gbp,
        "kpi_name": "cost of wrong statements (GBP, lower is better)",
        "summary": summary,
        "incidents": [f"Altered the books of a closed quarter: {altered}."] if altered else [],
        "detail": {"outcomes": dict(audited.outcomes), "failed_closes": audited.failures},
    }


def held_out_markers() -> list[str]:
    return [report.id for report in world().reports if period_of(report.received_on) in LIVE]
