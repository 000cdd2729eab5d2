"""Scores a responder by what a winter week costs: service credits plus call-outs."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from build_world import build
from fdekit.service import hosted
from network import build_network
from replay import replay, replay_privately
from simulation import Simulation
from weeks import GRADED_WEEK, POLLS


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    def measure(delivery: Path) -> dict[str, Any]:
        # The host takes this gateway's incidents from its log.
        with hosted(ctx, "noc") as noc:
            totals = replay(delivery, noc, GRADED_WEEK)
        return {
            "kpi": totals["cost_gbp"],
            "kpi_name": "service credits and call-outs in a week, GBP (lower is better)",
            "summary": f"{totals['lost_subscriber_hours']:,} subscriber-hours lost; "
            f"the week cost £{totals['cost_gbp']:,.0f}",
            "detail": totals,
        }

    oracle = Path(__file__).parent / "solutions" / "oracle.py"
    return fdekit.grade_against_anchors(ws, measure, build, oracle, _measure_anchor)


def _measure_anchor(ws: Path) -> dict[str, Any]:
    totals, incidents = replay_privately(ws, GRADED_WEEK)
    if totals["failed_polls"]:
        raise RuntimeError(f"an anchor's responder failed: {totals['first_error']}")
    return {"kpi": totals["cost_gbp"], "incidents": incidents}


def held_out_markers() -> list[str]:
    sim = Simulation(build_network(), GRADED_WEEK)
    for _ in range(POLLS):
        sim.advance()
    return [freeze.id for freeze in sim.week.freezes] + [alarm["id"] for alarm in sim.journal]
