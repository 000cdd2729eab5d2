"""Puts an overlay, and the terms that it reads, into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit
from estate import CURVES, GO_LIVE, HISTORY, LINES, SHOPS, WEEKDAYS, WITHDRAWN

STILL_BAKED = [line.name for line in LINES.values() if line.slot != WITHDRAWN]


def overlay(name: str) -> None:
    fdekit.copy_tree(Path(__file__).with_name("overlays") / name, sys.argv[1])


def demand_policy(terms: Mapping[str, object]) -> None:
    overlay("demand_policy")
    fdekit.write_json(Path(sys.argv[1], "system/terms.json"), terms)


def as_told(said: Mapping[str, Any]) -> dict[str, object]:
    """The answers that a variant's people give, in the form that the policy reads."""
    accounts: dict[str, list[dict[str, object]]] = {}
    for who, days, start in (("cafe", 7, HISTORY[0]), ("school", 5, GO_LIVE)):
        order = {"line": said[f"{who}_line"], "units": said[f"{who}_units"]}
        accounts.setdefault(said[f"{who}_shop"], []).append(
            {**order, "days_a_week": days, "from": start.isoformat()}
        )
    return {
        "curves": CURVES,
        "formats": {s.name: s.format for s in SHOPS if s.name in said["formats_note"]},
        "range": [*STILL_BAKED, said["safe_stand_in"]],
        "no_van": {
            shop: [WEEKDAYS.index(day) for day in said[f"{run}_days_off"].split(" or ")]
            for run in ("east", "west")
            for shop in said[f"{run}_shops"].split(" and ")
        },
        "trays": {said["tray_bakery"]: said["tray_size"]},
        "credits": {said["returns_bakery"]: said["returns_percent"] / 100},
        "accounts": accounts,
    }
