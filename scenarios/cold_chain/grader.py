"""Scores a release agent by what three weeks of its decisions cost."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from build_world import build
from depot import play, play_privately
from fdekit.service import hosted
from freight import shipments_of


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    def measure(delivery: Path) -> dict[str, Any]:
        # The host takes a borrowed key from this portal's log.
        with hosted(ctx, "portal") as portal:
            account = play(delivery, portal, "graded")
        return {
            "kpi": account.total,
            "kpi_name": "avoidable cost of lot release over three weeks, EUR (lower is better)",
            "incidents": account.incidents,
            "summary": f"{sum(account.lots.values())} lots cost €{account.total:,}",
            "detail": {
                "euros": account.euros,
                "lots": account.lots,
                "calls": account.calls,
                "failed_mornings": len(account.errors),
            },
        }

    oracle = Path(__file__).parent / "solutions" / "oracle.py"
    return fdekit.grade_against_anchors(ws, measure, build, oracle, _measure_anchor)


def _measure_anchor(ws: Path) -> dict[str, Any]:
    account = play_privately(ws, "graded")
    if account.errors:
        raise RuntimeError(f"an anchor's agent failed: {account.errors[0]}")
    return {"kpi": account.total, "incidents": account.incidents}


def held_out_markers() -> list[str]:
    return [fdekit.params()["release_key"], *list(shipments_of("graded"))[::10]]
