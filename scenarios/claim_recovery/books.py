"""The three books of claims: past recovery files, the engineer's extract, and production."""

from __future__ import annotations

import random
from datetime import date, timedelta
from functools import cache

import fdekit
from claims import Claim, Payment
from diary import INSURED_FAULTS, Diary
from parties import PARTIES, Party
from recovery import MEMO_YEARS, RULES, add_years, is_public, needs_part, statute_ends

EXTRACT_DAY = date(2026, 1, 5)
GO_LIVE = date(2026, 1, 12)
HISTORY_START = date(2025, 7, 7)
OFFICES = ["Eastfield", "Lakeside", "Northgate"]
STATES = list(MEMO_YEARS)


def history() -> list[Claim]:
    """Claims whose subrogation box was ticked, so that the recovery unit has been through them."""
    claims = [claim for claim in _book("history", 310_000, 150, HISTORY_START) if claim.suspect]
    for claim in claims:
        claim.flagged = True
    return claims


def extract() -> list[Claim]:
    book = _book("extract", 420_000, 450, GO_LIVE)
    return [claim for claim in book if claim.closed_on <= EXTRACT_DAY]


@cache
@fdekit.per_world
def production() -> list[Claim]:
    return _book("production", 750_000, 800, GO_LIVE)


def _book(label: str, first_number: int, size: int, start: date) -> list[Claim]:
    rng = fdekit.rng(label)
    numbers = sorted(rng.sample(range(first_number, first_number + 90_000), size))
    return [_claim(f"WM-{number}", start, rng) for number in numbers]


def _claim(claim_id: str, start: date, rng: random.Random) -> Claim:
    cause, suspect, liable = _story(rng)
    state = RULES["reform_state"] if rng.random() < 0.3 else rng.choice(STATES)
    recent = rng.random() < (0.7 if liable and is_public(liable) else 0.1)
    loss = _recent_loss(start, rng) if recent else _old_loss(state, start, rng)
    converted = not recent and rng.random() < 0.55
    reported = loss + timedelta(rng.randint(20, 75) if converted else rng.randint(0, 5))
    claim = Claim(
        claim_id=claim_id,
        cause=cause,
        office=rng.choice([*OFFICES, RULES["ours_first_office"]]),
        converted=converted,
        policy_state=rng.choice(STATES) if rng.random() < 0.5 else state,
        loss_state=state,
        loss_date=loss,
        reported_on=reported,
        closed_on=reported + timedelta(rng.randint(12, 30 if recent else 90)),
        damage=round(min(rng.lognormvariate(9.3, 0.55), 45_000)),
        suspect=suspect,
        liable=liable,
        flagged=suspect is not None and rng.random() < (0.2 if suspect == liable else 0.06),
    )
    _add_obstacles(claim, recent, rng)
    injured = cause in ("collision", "fire") and rng.random() < 0.4
    claim.payments = _payments(claim.damage, injured, rng)
    claim.notes = Diary(claim, rng).notes(injured)
    return claim


def _story(rng: random.Random) -> tuple[str, Party | None, Party | None]:
    """The cause, who was suspected first, and who is liable."""
    draw = rng.random()
    if draw < 0.22:
        return rng.choice(["hail", "hail", "theft", "water", "collision"]), None, None
    party = rng.choices(PARTIES, [_frequency(party) for party in PARTIES])[0]
    if draw < 0.37:
        return party.cause, party, None
    others = [other for other in PARTIES if other.cause == party.cause and other != party]
    return party.cause, rng.choice(others) if draw < 0.52 else party, party


def _frequency(party: Party) -> float:
    if is_public(party):
        return float(RULES["public_weight"])
    return 2.5 if party.trade == "fleet" else 1


def _recent_loss(start: date, rng: random.Random) -> date:
    return start + timedelta(rng.randint(-RULES["notice_days"] - 40, 25))


def _old_loss(state: str, start: date, rng: random.Random) -> date:
    """The backlog comes from a few hard winters, whose anniversaries fall around the quarter."""
    years = MEMO_YEARS[state]
    ages = [years] * 4 + [years - 1, years + 1]
    if state == RULES["reform_state"]:
        ages += [RULES["reform_years"]] * 5
    return add_years(start + timedelta(rng.randint(-35, 85)), -rng.choice(ages))


def _add_obstacles(claim: Claim, recent: bool, rng: random.Random) -> None:
    if claim.cause == "collision":
        claim.insured_fault = rng.choice(INSURED_FAULTS)
    party = claim.liable or claim.suspect
    claim.part_kept = not (party and needs_part(party) and rng.random() < 0.35)
    if claim.liable is None:
        return
    claim.released = rng.random() < 0.07
    if is_public(claim.liable):
        claim.notice_served = rng.random() < (0.1 if recent else 0.3)
    elif not recent and rng.random() < 0.1:
        claim.tolled_to = statute_ends(claim) + timedelta(rng.choice([90, 180, 365]))


def _payments(damage: int, injured: bool, rng: random.Random) -> list[Payment]:
    advance = rng.choice([0, 0, 1000, damage // 2]) if damage > 2000 else 0
    payments = [
        Payment("indemnity", part, "cleared") for part in (advance, damage - advance) if part
    ]
    if rng.random() < 0.15:
        payments.insert(0, Payment("indemnity", damage, "void"))
    if rng.random() < 0.5:
        payments.append(Payment("expense", rng.randint(150, 3500), "cleared"))
    if injured:
        payments.append(Payment("medical", rng.randint(500, 15_000), "cleared"))
    return payments
