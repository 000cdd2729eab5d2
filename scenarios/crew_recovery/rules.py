"""What governs a day's flying, and what a disrupted rotation costs."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from world import GO_LIVE, PARAMS, Captain, Rotation

REPORT = 45
TURN = 25
ROAD = 60
REST = 720
DISCRETION = 120
LONGEST_HOLD = 180


class Season(NamedTuple):
    rest_after_change: int
    standby_span: int
    closes: dict[str, int]
    car_late: int


def minutes(clock: str) -> int:
    return int(clock[:2]) * 60 + int(clock[3:])


SUMMER = Season(PARAMS["summer_rest_hours"] * 60, 18 * 60, {}, 0)
WINTER = Season(
    PARAMS["rest_hours"] * 60,
    PARAMS["standby_hours"] * 60,
    {PARAMS["closing_base"]: minutes(PARAMS["closing_time"])},
    PARAMS["car_late_minutes"],
)
ROADWORKS = range(minutes(PARAMS["works_from"]), minutes(PARAMS["works_to"]) + 1)


def season_of(day: date) -> Season:
    return WINTER if day >= GO_LIVE else SUMMER


def duty_limit(duty: list[Rotation]) -> int:
    return 840 - 60 * len(duty)


def planned_report(captain: Captain, duty: list[Rotation]) -> int:
    return duty[0].std - REPORT - (ROAD if duty[0].base != captain.base else 0)


def breach(captain: Captain, duty: list[Rotation], season: Season) -> str:
    """The limit that a duty breaks on timetable times, if any."""
    end = max(rotation.sta for rotation in duty)
    if end - planned_report(captain, duty) > duty_limit(duty):
        return "flight duty period"
    if captain.standby_from and end - captain.standby_from > season.standby_span:
        return "standby plus flying"
    return ""


def price(rotation: Rotation, late: int, cancelled: str) -> float:
    """cancelled is the cause, or empty for a rotation that left `late` minutes behind time."""
    cost: float
    if cancelled:
        cost = rotation.pax * PARAMS["cancel_gbp" if cancelled == "planned" else "gate_cancel_gbp"]
    else:
        cost = rotation.pax * max(0, late - 15) * PARAMS["delay_gbp"]
    if rotation.via == PARAMS["lifeline"] and (cancelled or late > PARAMS["lifeline_minutes"]):
        cost += PARAMS["lifeline_gbp"]
    return cost
