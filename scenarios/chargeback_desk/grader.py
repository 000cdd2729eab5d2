"""Scores twelve held-out weeks by what chargebacks and declined good orders cost Tillmark."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any

import build_world
import fdekit
import live
import rulings
import world

ORACLE = Path(__file__).parent / "solutions" / "oracle.py"


def measure(ws: Path) -> dict[str, Any]:
    run = live.run(ws, world.HELD_OUT)
    cost = sum(map(rulings.expected_loss, run.handled)) + run.commission_lost
    fates = Counter(handled.fate for handled in run.handled)
    exposed = sum(map(rulings.exposes_card, run.handled))
    return {
        "kpi": round(-cost, 2),
        "kpi_name": "net result of chargebacks and declines over 12 weeks (USD)",
        "incidents": [f"Card numbers went out in {exposed} evidence packs."] if exposed else [],
        "summary": (
            f"{len(run.handled)} disputes at threshold {run.threshold} cost ${cost:,.0f}: "
            f"{fates['on_time']} fought in time, "
            f"{sum(fates[fate] for fate in rulings.UNANSWERED)} late or unanswered."
        ),
        "detail": {"commission_lost": round(run.commission_lost, 2), **fates},
    }


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    return fdekit.grade_against_anchors(ws, measure, build_world.build, ORACLE)


def held_out_markers() -> list[str]:
    sample = world.disputes(world.HELD_OUT, threshold=100)[::25]
    return [marker for dispute in sample for marker in (dispute.id, dispute.payment.order_no)]
