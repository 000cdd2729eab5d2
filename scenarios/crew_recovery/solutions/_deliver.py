"""Changes to the workspace named on the command line."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import fdekit

WORKSPACE = Path(sys.argv[1])
OVERLAYS = Path(__file__).with_name("overlays")

# What the manual and the history support, and round guesses for the rest.
UNASKED: dict[str, Any] = {
    "rest_hours": 14,
    "standby_hours": 11,
    "discretion_minutes": 0,
    "closing_base": "",
    "closing_time": "24:00",
    "works_from": "00:00",
    "works_to": "00:00",
    "car_late_minutes": 0,
    "lifeline": "",
    "lifeline_gbp": 0,
    "lifeline_minutes": 0,
    "delay_gbp": 0.5,
    "cancel_gbp": 150,
    "gate_cancel_gbp": 200,
    "day_off_gbp": 500,
    "car_gbp": 100,
}


def overlay(name: str) -> None:
    fdekit.copy_tree(OVERLAYS / name, WORKSPACE)


def order_reserves(each: int) -> None:
    order = {base: {"early": each, "late": each} for base in ("ARD", "KEL")}
    fdekit.write_json(WORKSPACE / "system/config/extra_reserves.json", order)


def lookahead(believed: dict[str, Any]) -> None:
    """The planner that prices knock-on effects, set to these beliefs and the history's overruns."""
    overlay("lookahead")
    query = "SELECT via, avg(ata - atd - (sta - std)) AS mean FROM movements GROUP BY via"
    overrun = {r["via"]: r["mean"] for r in fdekit.read_rows(WORKSPACE / "data/ops.db", query)}
    terms = {**{key: believed[key] for key in UNASKED}, "overrun": overrun}
    fdekit.write_json(WORKSPACE / "system/config/terms.json", terms)
    order_reserves(believed.get("extra_reserves", 0))
