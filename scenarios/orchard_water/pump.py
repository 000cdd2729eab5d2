"""One night at the pump: which valves are open in each hour, and what reaches the trees."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

HOURS = 10
MAX_RUNS = 200
NEIGHBOUR_MONTHS = (6, 7, 8)
NEIGHBOUR_FROM = date(2027, 1, 1)


class Hour(NamedTuple):
    valves: list[str]
    drawn_m3: float
    pressure: float  # 1 is working pressure; the trees get this share of what is drawn
    share: float  # of each valve's rated flow that is drawn


def open_valves(runs: object, flows: Mapping[str, int]) -> list[list[str]]:
    """The valves open in each hour. As on the real panel, a run that makes no sense is skipped."""
    hours: list[set[str]] = [set() for _ in range(HOURS)]
    for run in runs[:MAX_RUNS] if isinstance(runs, list) else []:
        if not isinstance(run, dict):
            continue
        block, start, length = run.get("block"), _whole(run.get("start")), _whole(run.get("hours"))
        if isinstance(block, str) and block in flows and start is not None and length:
            for valves in hours[start : start + length]:
                valves.add(block)
    return [sorted(valves) for valves in hours]


def _whole(value: object) -> int | None:
    if isinstance(value, (int, float)) and value >= 0 and value == int(value):
        return int(value)
    return None


def run_night(
    runs: object, night: date, flows: Mapping[str, int], rules: Mapping[str, Any]
) -> list[Hour]:
    if not runs:
        return []
    shared = (
        night >= NEIGHBOUR_FROM
        and night.month in NEIGHBOUR_MONTHS
        and night.strftime("%A") in rules["neighbour_nights"]
    )
    hours = []
    for hour, valves in enumerate(open_valves(runs, flows)):
        ours = sum(flows[valve] for valve in valves)
        his_turn = shared and 0 <= hour - rules["neighbour_start"] < rules["neighbour_hours"]
        asked = ours + (rules["neighbour_flow"] if his_turn else 0)
        share = min(1.0, rules["pump_limit"] / asked) if asked else 1.0
        hours.append(Hour(valves, ours * share, share**3, share))
    return hours
