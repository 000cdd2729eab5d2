"""What the staff say of the year ahead, and the lead times that the purchase orders show."""

from __future__ import annotations

import json
from datetime import date, timedelta

with open("config/outlook.json") as told:
    TOLD = json.load(told)
WEEK = timedelta(weeks=1)
LEAD_WEEKS = {"brake": 3, "bearing": 4, "seal": 3}
HOURLY_LOSS = {"A": 450, "B": 320, "C": 240}


def within(period: str, day: date) -> bool:
    return bool(TOLD[f"{period}_from"] <= day.isoformat() <= TOLD[f"{period}_to"])


def weekend_worked(day: date) -> bool:
    return within("launch", day) or within("plate", day)


def weeks_to_arrive(kind: str, ordered: date) -> int:
    day, left = ordered, LEAD_WEEKS[kind]
    change = date.fromisoformat(TOLD["slow_from"])
    if kind == TOLD["slow_kind"] and ordered >= change:
        left = TOLD["slow_weeks"]
        while (day - change).days % (7 * TOLD["build_every"]):
            day += WEEK
    while left:
        day += WEEK
        if kind != TOLD["closed_kind"] or not within("closed", day):
            left -= 1
    return (day - ordered).days // 7


def in_old_units(press: str, kind: str, day: str, value: float) -> float:
    if kind == "bearing" and press[0] == TOLD["converted_line"] and day >= "2026-06-05":
        return value * 17.96
    if kind == "seal" and press[0] in TOLD["retest_lines"] and day >= TOLD["retest_from"]:
        return float(value * 10 / TOLD["hold_minutes"])
    return value
