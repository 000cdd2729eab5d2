"""Renews parts shortly before they wear out, and orders them a real lead time before that."""

from __future__ import annotations

from collections import Counter
from datetime import date
from typing import Any

from outlook import HOURLY_LOSS, WEEK, weekend_worked, weeks_to_arrive
from wear import weeks_left

MARGIN_WEEKS, ORDER_SLACK_WEEKS = 2, 2

Due = list[tuple[int, dict[str, Any]]]


def plan(week: dict[str, Any]) -> dict[str, list[str]]:
    today = date.fromisoformat(week["date"])
    due = _diary(week, today)
    now = [component for wait, component in due if wait == 0]
    now.sort(key=lambda component: -HOURLY_LOSS[component["press"][0]])
    return {"jobs": [component["id"] for component in now], "orders": _orders(week, today, due)}


def _diary(week: dict[str, Any], today: date) -> Due:
    """Weeks until each job: the last safe weekend with the presses idle and the crew free."""
    lives = [(weeks_left(c, week["reading_dates"]), c) for c in week["components"]]
    worked = {ahead for ahead in range(40) if weekend_worked(today + ahead * WEEK)}
    booked: Counter[int] = Counter()
    due = []
    for left, component in sorted(lives, key=lambda life: life[0]):
        latest = wait = max(0, int(left - MARGIN_WEEKS))
        while wait >= 0 and (wait in worked or booked[wait] >= week["crew_slots"]):
            wait -= 1
        if wait < 0:
            wait = latest
        booked[wait] += 1
        due.append((wait, component))
    return sorted(due, key=lambda job: job[0])


def _orders(week: dict[str, Any], today: date, due: Due) -> list[str]:
    """What cannot wait for next Friday, most pressing first, and then one spare of each part."""
    supply = Counter(week["shelf"]) + Counter(order["part"] for order in week["open_orders"])
    kinds = {component["kind"] for _, component in due}
    next_chance = {kind: 1 + weeks_to_arrive(kind, today + WEEK) for kind in kinds}
    orders = []
    for wait, component in due:
        slack = wait - next_chance[component["kind"]]
        if slack <= ORDER_SLACK_WEEKS:
            supply[component["part"]] -= 1
            if supply[component["part"]] < 0:
                orders.append(component["part"])
    return orders + [part for part in week["shelf"] if supply[part] < 1]
