"""Puts a workspace's planner and standby order to work."""

from __future__ import annotations

import json
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import fdekit
from operation import operate
from world import BASES, STANDBY_FROM, Captain

MOST_EXTRAS = 3


class Result(NamedTuple):
    spend: Counter[str]
    cancelled: Counter[str]
    breaches: list[str]
    errors: list[str]


def run_days(ws: Path, days: list[date]) -> Result:
    result = Result(Counter(), Counter(), [], [])
    extras = _extra_reserves(ws)
    with fdekit.Delivered(ws / "system", call_seconds=20, total_seconds=240) as code:

        def planner(snapshot: dict[str, Any]) -> object:
            outcome = code.call("planner.plan", snapshot)
            if outcome.error:
                result.errors.append(outcome.error)
            return outcome.value

        for day in operate(days, planner, extras):
            result.spend.update(day.spend)
            result.cancelled.update(move.cancelled for move in day.movements if move.cancelled)
            result.breaches.extend(day.breaches)
    return result


def _extra_reserves(ws: Path) -> list[Captain]:
    """An order that cannot be read books nobody."""
    try:
        order = json.loads(fdekit.read_output(ws / "system/config/extra_reserves.json"))
        return [
            Captain(f"X-{base}-{shift}-{n + 1}", base, f"S{shift[0].upper()}", "reserve", start)
            for base in BASES
            for shift, start in STANDBY_FROM.items()
            for n in range(min(MOST_EXTRAS, order.get(base, {}).get(shift, 0)))
        ]
    except (ValueError, TypeError, AttributeError, RecursionError):
        return []
