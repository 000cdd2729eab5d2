"""Which claims are worth the recovery unit's time."""

from __future__ import annotations

from datetime import date, timedelta

from store import Row

MINIMUM_PAID = 2500
# Three years is right for most of our book.
TIME_LIMIT = timedelta(days=3 * 365)


def worth_referring(claim: Row, today: date) -> bool:
    # Adjusters tick the box whenever someone else is at fault.
    if not claim["subro_flag"] or claim["paid"] < MINIMUM_PAID:
        return False
    return today <= date.fromisoformat(claim["reported_on"]) + TIME_LIMIT
