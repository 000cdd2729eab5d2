"""The scenario's calendar and its time zones. Every datetime is naive UTC unless named local."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date, datetime, timedelta

FIRST_DAY = date(2026, 9, 7)
TODAY = date(2026, 10, 19)
GO_LIVE = date(2026, 10, 26)
END = date(2026, 11, 16)

HEAD_OFFICE = "America/Chicago"
# Hours from UTC before and after the clocks go back, which falls in the graded weeks.
OFFSETS = {
    "America/New_York": (-4, -5),
    "America/Chicago": (-5, -6),
    "America/Denver": (-6, -7),
    "America/Phoenix": (-7, -7),
    "America/Los_Angeles": (-7, -8),
}
SPRING_FORWARD_LOCAL = datetime(2026, 3, 8, 2)
FALL_BACK_LOCAL = datetime(2026, 11, 1, 2)
NEXT_SPRING_LOCAL = datetime(2027, 3, 14, 2)


def days(first: date, end: date) -> Iterator[date]:
    """From first up to, but without, end."""
    return (first + timedelta(days=n) for n in range((end - first).days))


def minutes(count: float) -> timedelta:
    return timedelta(minutes=round(count))


def stamp(moment: datetime) -> str:
    return moment.isoformat(" ", "minutes")


def to_local(moment: datetime, zone: str) -> datetime:
    summer, winter = (moment + timedelta(hours=hours) for hours in OFFSETS[zone])
    return summer if summer < FALL_BACK_LOCAL else winter


def to_utc(local: datetime, zone: str) -> datetime:
    return local - timedelta(hours=OFFSETS[zone][local >= FALL_BACK_LOCAL])


def office_day(moment: datetime) -> date:
    return to_local(moment, HEAD_OFFICE).date()


def offset_rows() -> Iterator[dict[str, object]]:
    """The utc_offsets table, so that a delivery needs no zoneinfo."""
    for zone, (summer, winter) in OFFSETS.items():
        begins = SPRING_FORWARD_LOCAL - timedelta(hours=winter)
        changes = FALL_BACK_LOCAL - timedelta(hours=summer)
        ends = NEXT_SPRING_LOCAL - timedelta(hours=winter)
        for since, until, hours in ((begins, changes, summer), (changes, ends, winter)):
            yield {
                "time_zone": zone,
                "from_utc": stamp(since),
                "until_utc": stamp(until),
                "offset_minutes": hours * 60,
            }
