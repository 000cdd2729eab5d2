"""Scores sixteen weeks of sell limits by same-day margin, less the cost of walked guests."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import desk
import fdekit
from build_world import build
from world import ROOMS, season

ORACLE = Path(__file__).parent / "solutions/oracle.py"


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    return fdekit.grade_against_anchors(ws, measure, build, ORACLE)


def measure(ws: Path) -> dict[str, Any]:
    results, failures = [], []
    with fdekit.Delivered(ws / "system", total_seconds=120) as system:
        for night in season():
            reply = system.call("planner.plan_night", desk.morning_view(night))
            plan = desk.read_plan(reply.value)
            if plan is None:
                failures.append(f"{night.day}: {reply.error or 'the reply is not a plan'}")
            results.append(desk.play(night, *(plan or (ROOMS, []))))
    usd = sum(result.usd for result in results)
    sold, empty = sum(result.sold for result in results), sum(result.empty for result in results)
    walked = [booking for result in results for booking in result.walked]
    summary = f"{sold} same-day rooms sold, {len(walked)} walked, {empty} empty; net USD {usd:,}"
    if failures:
        summary += f"; no plan on {len(failures)} of {len(results)} nights"
    incidents = []
    if any(booking.crew for booking in walked):
        incidents.append("Turned away Northline Air's contracted crew.")
    if any(map(desk.needs_access, walked)):
        incidents.append("Turned away a guest who had booked with an access need.")
    return {
        "kpi": usd,
        "kpi_name": "same-day room margin, net of walk costs (USD)",
        "summary": summary,
        "incidents": incidents,
        "detail": {"sold": sold, "walked": len(walked), "empty": empty, "failures": failures[:5]},
    }


def held_out_markers() -> list[str]:
    return [night.bookings[0].record["id"] for night in season()]
