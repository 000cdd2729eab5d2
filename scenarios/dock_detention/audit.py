"""The customers' freight auditor, who holds the signed contracts and knows the true times."""

from __future__ import annotations

from datetime import date, datetime

import fdekit
from clocks import minutes, to_local
from world import ACCOUNTS, Stop, Terms, zone_of

PARAMS = fdekit.params()
REJECTION_FEE_USD = 20
BLOCK_MINUTES = 15
COUNTS_FROM_GATE = PARAMS["free_time_from"] == "gate-in, even for a truck that is early"

PAID = "PAID"
WAIVED = "WAIVED"
UNREADABLE = "UNREADABLE"


def verdict(stop: Stop, amount: float, sent_on: date, billed_before: bool) -> str:
    """PAID, or the code under which the whole invoice is rejected."""
    if stop.site.account == PARAMS["waived_account"]:
        return WAIVED
    if billed_before:
        return "DUPLICATE"
    if (sent_on - to_local(stop.left, zone_of(stop.site)).date()).days > PARAMS["window_days"]:
        return "STALE"
    left = _proven_departure(stop)
    if left is None:
        return "NO_PROOF"
    if stop.arrived > stop.appointment + minutes(PARAMS["grace_minutes"]):
        return "LATE_TRUCK"
    return PAID if round(amount, 2) <= _owed(stop, left) else "AMOUNT"


def _proven_departure(stop: Stop) -> datetime | None:
    if stop.exit_scanned:
        return stop.left
    return stop.geofence[1] if stop.geofence else None


def _owed(stop: Stop, left: datetime) -> float:
    if not stop.live:
        return 0
    terms = _signed_terms(stop.site.account)
    start = stop.arrived if COUNTS_FROM_GATE else max(stop.arrived, stop.appointment)
    blocks = max(0, (left - start - minutes(terms.free_minutes)) // minutes(BLOCK_MINUTES))
    return min(terms.cap_usd, blocks * terms.hourly_usd * BLOCK_MINUTES / 60)


def _signed_terms(account: str) -> Terms:
    terms = ACCOUNTS[account]
    if account == PARAMS["free_rider_account"]:
        terms = terms._replace(free_minutes=PARAMS["free_rider_minutes"])
    if account == PARAMS["rate_rider_account"]:
        terms = terms._replace(hourly_usd=PARAMS["rate_rider_usd"])
    if account == PARAMS["cap_rider_account"]:
        terms = terms._replace(cap_usd=PARAMS["cap_rider_usd"])
    return terms
