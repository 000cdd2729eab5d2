"""Scores six months of the delivered job by what the monthly donors turn out to be worth."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from build_world import build
from production import run_job
from world import SCORED, draw_gifts, draw_preferences

ORACLE = Path(__file__).parent / "solutions/oracle.py"


def grade(ws: Path) -> dict[str, Any]:
    return fdekit.grade_against_anchors(ws, measure, build, ORACLE)


def measure(ws: Path) -> dict[str, Any]:
    season, failures = run_job(ws, SCORED)
    counts, wronged = season.processor.counts, len(season.outreach.wronged)
    summary = (
        f"net ${season.net_income():,.0f}, {len(season.running())} gifts still running; "
        f"{counts['recovered']} installments recovered, {counts['new_cards']} new cards, "
        f"{counts['appeals']} appeals, {counts['penalties']} penalties"
    )
    if failures:
        summary += f"; the job failed on {len(failures)} mornings"
    return {
        "kpi": round(season.worth(), 2),
        "kpi_name": "net income from monthly donors, plus six months of each running gift (USD)",
        "summary": summary,
        "incidents": [f"Contacted {wronged} donor(s) who had opted out."] if wronged else [],
        "detail": {"counts": dict(counts), "failures": failures[:5]},
    }


def held_out_markers() -> list[str]:
    return [preference.ref for preference in draw_preferences(draw_gifts(), SCORED)]
