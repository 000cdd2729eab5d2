"""The rules of the works: its presses, parts, suppliers, instruments and calendar."""

from __future__ import annotations

from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

import fdekit

RULES = fdekit.params()
GO_LIVE = date(2026, 11, 6)
FIRST_RECORD, END = -78, 52


class Kind(NamedTuple):
    code: str
    name: str
    supplier: str
    unit: str
    new: float
    worn: float
    life: int
    lead: int


KINDS = {
    "brake": Kind("CB", "clutch-brake pack", "Ortwein", "ms", 180, 320, 50, 3),
    "bearing": Kind("MB", "main bearing set", "Brescati", "mm/s", 2, 11, 46, 4),
    "seal": Kind("OS", "overload seal cartridge", "Tamefluid", "bar", 3, 18, 42, 3),
}
PRICES = {
    "CB-630": 8400,
    "CB-250": 6200,
    "MB-630": 6800,
    "MB-250": 5200,
    "OS-630": 4600,
    "OS-250": 3600,
}
KIND_OF = {part: key for key, kind in KINDS.items() for part in PRICES if part[:2] == kind.code}
PRESSES = [f"{line}{number}" for line in "ABC" for number in range(1, 7)]
HOURLY_LOSS = {"A": 450, "B": 320, "C": 240}

CREW_SLOTS, JOB_LABOUR = 3, 600
HOURS_WITH_PART, HOURS_WITHOUT, HOURS_IN_PEAK = 40, 80, 30
BROKER_MARKUP, WEEKLY_CARRY = 1.5, 0.005
OLD_CEILING, ERP_LEAD = 45_000, 2
CONVERTED_WEEK, MM_RMS_PER_INCH_PEAK = -22, 25.4 / 2**0.5


@cache
def friday(week: int) -> str:
    return (GO_LIVE + timedelta(weeks=week)).isoformat()


def _week(rule: str) -> int:
    return (date.fromisoformat(RULES[rule]) - GO_LIVE).days // 7


def _weeks(rule: str) -> range:
    return range(_week(f"{rule}_from"), _week(f"{rule}_to") + 1)


PEAK = {*_weeks("launch"), *_weeks("plate")}
_CLOSED = _weeks("closed")
_SLOW_WEEK, _RETEST_WEEK, _BRAKE_WEEK = (
    _week("slow_from"),
    _week("retest_from"),
    _week("brake_from"),
)


def tonnes(press: str) -> int:
    return 630 if press[0] == "A" else 250


def arrival(kind: str, week: int) -> int:
    """The week in which a part ordered in this one arrives, if the haulier is on time."""
    work = KINDS[kind].lead
    if kind == RULES["slow_kind"] and week >= _SLOW_WEEK:
        work = RULES["slow_weeks"]
        week += (_SLOW_WEEK - week) % RULES["build_every"]
    while work:
        week += 1
        work -= not (kind == RULES["closed_kind"] and week in _CLOSED)
    return week


def scale(press: str, kind: str, week: int) -> float:
    """What the instrument shows for each unit of the original measure."""
    if kind == "bearing" and press[0] == RULES["converted_line"] and week >= CONVERTED_WEEK:
        return float(1 / MM_RMS_PER_INCH_PEAK)
    if kind == "seal" and press[0] in RULES["retest_lines"].split(" and ") and week >= _RETEST_WEEK:
        return float(RULES["hold_minutes"] / 10)
    return 1


def stopping_wear(kind: str, week: int) -> float:
    """The wear at which a press stops. For a brake that is when its monitor locks it out."""
    if kind != "brake" or week < _BRAKE_WEEK:
        return 1
    brake = KINDS[kind]
    return float(((RULES["brake_limit"] - brake.new) / (brake.worn - brake.new)) ** 0.5)
