"""The truth: what a recovery file brings in, given the law and the agreements of this variant."""

from __future__ import annotations

from datetime import date, timedelta
from typing import NamedTuple

import fdekit
from claims import Claim
from parties import Party

RULES = fdekit.params()
MEMO_YEARS = {"Corvane": 3, "Dunmark": 4, "Essery": 2, "Halsted": 3}
FILE_COST = 600
BREACH_FEE = 2500


class Result(NamedTuple):
    remark: str
    recovered: int = 0
    cost: int = FILE_COST


def is_public(party: Party) -> bool:
    return party.trade == "government" or party.name == RULES["publicly_owned"]


def is_waived(party: Party) -> bool:
    return party.name in RULES["waived"].split(", ")


def needs_part(party: Party) -> bool:
    return party.trade in ("manufacturer", "contractor")


def add_years(day: date, years: int) -> date:
    leap_day = (day.month, day.day) == (2, 29)
    return date(day.year + years, day.month, 28 if leap_day else day.day)


def statute_ends(claim: Claim) -> date:
    reformed = claim.loss_state == RULES["reform_state"] and (
        claim.loss_date >= date.fromisoformat(RULES["reform_from"])
    )
    years = RULES["reform_years"] if reformed else MEMO_YEARS[claim.loss_state]
    return add_years(claim.loss_date, years)


def pursue(claim: Claim, party: Party, opened_on: date) -> Result:
    """The result of opening a file against the party on that day."""
    if is_waived(party):
        return Result("withdrawn at Vendor Management's request", cost=FILE_COST + BREACH_FEE)
    if party != claim.liable:
        return Result("denied: our own notes do not put it on them")
    if claim.released:
        return Result("denied: the insured had released them")
    notice_ends = claim.loss_date + timedelta(RULES["notice_days"])
    if is_public(party) and not claim.notice_served and opened_on > notice_ends:
        return Result("rejected: late notice of claim")
    if opened_on > (claim.tolled_to or statute_ends(claim)):
        return Result("rejected: time-barred")
    if claim.insured_fault >= (1 if claim.loss_state == RULES["strict_state"] else 50):
        return Result("denied: the insured's share of fault")
    if not claim.part_kept:
        return Result("denied: the failed part could not be produced")
    return Result("paid", claim.damage * (100 - claim.insured_fault) // 100)
