"""What is true at Tillmark in this variant: the calendar, the banks' clocks and the prices."""

from __future__ import annotations

from datetime import date, timedelta

import fdekit

VARIANT = fdekit.params()

DAY = timedelta(days=1)
HOLIDAYS = [
    date(2026, 5, 25),
    date(2026, 6, 19),
    date(2026, 9, 7),
    date(2026, 10, 12),
    date(2026, 11, 11),
    date(2026, 11, 26),
    date(2026, 12, 25),
    date(2027, 1, 1),
    date(2027, 1, 18),
]

CURRENT_THRESHOLD = 85
COMMISSION = 0.06

PACK_MINUTES = 15
PAGE_MINUTES = 5
COUNTERSIGN_MINUTES = 6
PETTY_LIMIT = 25

WIN_WITH_PROOF = 0.85
WIN_WITHOUT_PROOF = 0.1


def is_working_day(day: date) -> bool:
    return day.weekday() < 5 and day not in HOLIDAYS


def cutoff(acquirer: str, raised_on: date, respond_by: date) -> date:
    """The last day on which the acquirer passes a pack on to the issuer."""
    clock = VARIANT["cutoffs"][acquirer]
    if "days_after_raised" in clock:
        return raised_on + DAY * int(clock["days_after_raised"])
    day, left = respond_by, clock["working_days_early"]
    while left:
        day -= DAY
        left -= is_working_day(day)
    return day
