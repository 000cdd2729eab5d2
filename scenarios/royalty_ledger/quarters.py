"""The label's calendar. Months are counted from January 2025, which is month 0."""

from __future__ import annotations

PERIODS = [f"{year}-Q{quarter}" for year in (2025, 2026) for quarter in (1, 2, 3, 4)]
HISTORY, LIVE = PERIODS[:4], PERIODS[4:7]
USAGE_MONTHS = range(-1, 20)


def month(number: int) -> str:
    return f"{2025 + number // 12}-{number % 12 + 1:02d}"


def day(number: int, of_month: int = 1) -> str:
    return f"{month(number)}-{of_month:02d}"


def ends_on(period: str) -> str:
    return period[:5] + ("03-31", "06-30", "09-30", "12-31")[int(period[-1]) - 1]


def period_of(date: str) -> str:
    """The quarter that a date falls in. Anything older than the books falls in their first."""
    return max(PERIODS[0], f"{date[:4]}-Q{(int(date[5:7]) + 2) // 3}")
