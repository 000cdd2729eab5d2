"""What each tenant owes in law, and what the ledger billed. It never reads a document."""

from __future__ import annotations

from collections.abc import Mapping

from quarters import SCORED
from world import RULES, Deed, Lease, Review


def due(lease: Lease, index: Mapping[int, float]) -> dict[int, float]:
    """The rent for every quarter from the grant to the end of the scored year."""
    deeds = {deed.effective: deed for deed in lease.deeds if _completed(deed)}
    rent, review = float(lease.rent), Review(lease.percent, lease.percent)
    owed = {}
    for quarter in range(lease.begins, SCORED.stop):
        deed = deeds.get(quarter)
        if deed:
            review = deed.review or review
            if deed.cap and review.cap > review.collar:
                review = review._replace(cap=deed.cap)
        if quarter > lease.begins and (quarter - lease.begins) % 4 == 0:
            month = quarter * 3 - RULES["index_lag"]
            inflation = 100 * (index[month] / index[month - 12] - 1)
            rent *= 1 + min(review.cap, max(review.collar, inflation)) / 100
        if deed:
            rent = deed.new_rent or rent + deed.added_rent
        owed[quarter] = rent / 4 * (1 - _discount(lease, quarter) / 100)
    return owed


def billed(lease: Lease, quarter: int) -> float:
    """By the abstract, which knows of no deed and of no end to a concession."""
    rent = lease.rent / 4 * (1 + lease.keyed_percent / 100) ** ((quarter - lease.begins) // 4)
    if lease.concession and quarter >= lease.concession.begins:
        rent *= 1 - lease.concession.percent / 100
    return round(rent, 2)


def _completed(deed: Deed) -> bool:
    released = deed.sleeve == RULES["escrow_sleeve"] and deed.fee_charged
    return bool(released or deed.sleeve == RULES["completed_sleeve"])


def _discount(lease: Lease, quarter: int) -> float:
    concession, assignment = lease.concession, lease.assignment
    if not concession or not concession.begins <= quarter < concession.ends:
        return 0
    if assignment and quarter >= assignment.effective:
        survives = "survives_in_group" if assignment.within_group else "survives_outside_group"
        return concession.percent if RULES[survives] else 0
    return concession.percent
