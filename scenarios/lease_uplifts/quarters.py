"""The calendar. A quarter is a whole number: four times its year, plus 0 to 3."""

from __future__ import annotations

from datetime import date, timedelta

GO_LIVE = 2027 * 4
SCORED = range(GO_LIVE, GO_LIVE + 4)


def first_day(quarter: int) -> date:
    return date(quarter // 4, quarter % 4 * 3 + 1, 1)


def days_before(quarter: int, days: int) -> date:
    return first_day(quarter) - timedelta(days=days)
