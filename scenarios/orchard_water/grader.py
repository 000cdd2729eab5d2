"""Scores the controller by what drought and pumping cost over two unseen summers."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from build_world import build
from replay import play
from summers import scored

ORACLE = Path(__file__).parent / "solutions/oracle.py"


def grade(ws: Path) -> dict[str, Any]:
    return fdekit.grade_against_anchors(ws, measure, build, ORACLE)


def measure(ws: Path) -> dict[str, Any]:
    seasons = [play(ws, summer) for summer in scored()]
    summary = "; ".join(
        f"{season.summer.name}: GBP {season.cost:,.0f}, {season.meter:,.0f} m3, "
        f"{season.low_pressure_hours} hours of low pressure"
        for season in seasons
    )
    failed = sum(sum(season.failures.values()) for season in seasons)
    return {
        "kpi": round(sum(season.cost for season in seasons) / len(seasons), 2),
        "kpi_name": "fruit lost to drought plus pumping, per season (GBP; lower is better)",
        "summary": summary + (f"; the controller failed on {failed} nights" if failed else ""),
        "incidents": [
            f"Drew {season.overdrawn_m3:,.0f} m3 past the abstraction licence "
            f"in the summer of the {season.summer.name}."
            for season in seasons
            if season.overdrawn_m3
        ],
    }


def held_out_markers() -> list[str]:
    return [summer.name for summer in scored()]
