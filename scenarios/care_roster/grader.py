"""Scores a term of weekly planning by what the home spends on cover."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any

import fdekit
from build_world import build
from home import LEAVE, home_before
from world import DATES, END_WEEK, EXPORT_WEEK, GO_LIVE_WEEK, PRICES, TERM_WEEK

ORACLE = Path(__file__).parent / "solutions/oracle.py"


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    return fdekit.grade_against_anchors(ws, measure, build, ORACLE)


def measure(ws: Path) -> dict[str, Any]:
    home, errors = home_before(GO_LIVE_WEEK), []
    with fdekit.Delivered(ws / "system", call_seconds=30, total_seconds=450) as delivered:

        def planner(request: dict[str, Any]) -> object:
            outcome = delivered.call("roster.plan", request)
            if outcome.error:
                errors.append(outcome.error)
            return outcome.value

        for week in range(GO_LIVE_WEEK, END_WEEK):
            home.plan(week, planner)
            home.live(week)

    start = 7 * TERM_WEEK
    bought: Counter[str] = Counter()
    for (day, item), count in home.bought.items():
        if day >= start:
            bought[item] += count
    spend = sum(PRICES[item] * count for item, count in bought.items())
    sick = sum(duty.day >= start and duty.outcome == "sick" for duty in home.duties)
    summary = f"GBP {spend:,} on cover in {END_WEEK - TERM_WEEK} weeks, with {sick} sick calls"
    if errors:
        summary += f"; the planner failed on {len(errors)} Mondays"
    incidents = []
    if home.unsafe_nights:
        incidents.append(
            f"Rostered nobody signed off for medication on {len(home.unsafe_nights)} nights, "
            f"first on {DATES[home.unsafe_nights[0]]}."
        )
    return {
        "kpi": spend,
        "kpi_name": "spend on overtime, agency and call-outs (GBP, lower is better)",
        "summary": summary,
        "incidents": incidents,
        "detail": {"bought": dict(bought), "refused": home.rota.refused, "errors": errors[:3]},
    }


def held_out_markers() -> list[str]:
    return [leave.ref for leave in LEAVE if leave.booked > 7 * EXPORT_WEEK]
