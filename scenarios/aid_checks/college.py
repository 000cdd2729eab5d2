"""What is fixed at the college: its documents, partners, calendar and award formula."""

from __future__ import annotations

from datetime import date, timedelta
from functools import cache

TRANSCRIPT, HOUSEHOLD, RESIDENCY = "tax_transcript", "household_form", "residency_proof"
DOCUMENTS = (TRANSCRIPT, HOUSEHOLD, RESIDENCY)
STATE_CODES = ("C12", "C17", "C23", "C31", "C38", "C44", "C52", "C60")
PARTNERS = (
    "Bridge House",
    "County Workforce",
    "Veterans Center",
    "Harvest Alliance",
    "Second Start",
    "Northside Promise",
    "Trades Council",
)
PAYMENT_DUE = {
    "2025-main": date(2025, 8, 29),
    "2025-late": date(2025, 9, 19),
    "2025-second": date(2025, 10, 17),
    "2026-main": date(2026, 8, 28),
    "2026-late": date(2026, 9, 18),
    "2026-second": date(2026, 10, 16),
}
CLOSURES = {
    date(2025, 8, 18): "Convocation",
    date(2025, 9, 1): "Labor Day",
    date(2025, 10, 13): "Fall break",
    date(2026, 8, 17): "Convocation",
    date(2026, 8, 18): "Staff development",
    date(2026, 9, 7): "Labor Day",
    date(2026, 10, 12): "Fall break",
    date(2026, 10, 13): "Fall break",
}
FULL_AWARD = 6400


def award(income: int, household: int) -> int:
    excess = max(0, income - 6000 * household)
    amount = FULL_AWARD - excess // 5
    return amount if amount >= 400 else 0


@cache
def working_days_left(received: date, session: str) -> int:
    """Open days after a file arrives, up to and including its session's payment date."""
    span = (PAYMENT_DUE[session] - received).days
    days = (received + timedelta(days=n) for n in range(1, span + 1))
    return sum(day.weekday() < 5 and day not in CLOSURES for day in days)
