"""The disputes of a period, and the good orders that the fraud threshold puts at risk."""

from __future__ import annotations

import math
from datetime import date
from functools import cache
from random import Random
from typing import NamedTuple

import documents
import fdekit
from records import Dispute, Payment
from rules import DAY, VARIANT, cutoff, is_working_day


class Period(NamedTuple):
    prefix: str
    start: date
    weeks: int


HISTORY = Period("CB-1", date(2026, 3, 23), 16)
TRIAL = Period("CB-4", date(2026, 8, 24), 3)
HELD_OUT = Period("CB-7", date(2026, 9, 14), 12)

DISPUTES_A_DAY = 15
GOOD_SALES_A_WEEK = 2_300_000
SCORE_SCALE = 18
RING_BEGAN = date(2026, 5, 18)

REASON_SHARES = {
    "fraud": 36,
    "not_received": 32,
    "not_as_described": 22,
    "credit_not_processed": 10,
}
REASON_CODES = {
    "visa": dict(zip(REASON_SHARES, ["10.4", "13.1", "13.3", "13.6"])),
    "mastercard": dict(zip(REASON_SHARES, ["4837", "4855", "4853", "4860"])),
}
NETWORK_DAYS = {"visa": 30, "mastercard": 45}
SPELLINGS = {"norvane": ["Norvane", "NORVANE BANK NA"], "corbel": ["Corbel", "corbel-ms"]}
FILE_WEEKDAYS = {"norvane": (0,), "corbel": range(5)}


def good_sales(score: int) -> float:
    """Dollars a week from honest buyers whose checkout gets this risk score."""
    return GOOD_SALES_A_WEEK * math.exp(-score / SCORE_SCALE) / SCORE_SCALE


def disputes(period: Period, threshold: float) -> list[Dispute]:
    """The period's disputes, less those whose payment the threshold would have declined."""
    return [dispute for dispute in _unscreened(period) if dispute.payment.risk_score < threshold]


@cache
@fdekit.per_world
def _unscreened(period: Period) -> list[Dispute]:
    rng = fdekit.rng("disputes", period.prefix)
    found: list[Dispute] = []
    for offset in range(period.weeks * 7):
        day = period.start + DAY * offset
        ring = VARIANT["ring_disputes_a_day"] if day >= RING_BEGAN else 0
        buyers = rng.choices(["cardholder", "thief"], [78, 22], k=DISPUTES_A_DAY) + ["ring"] * ring
        for buyer in buyers:
            found.append(_dispute(rng, f"{period.prefix}{len(found):05d}", day, buyer))
    return found


def _risk_score(rng: Random, buyer: str) -> int:
    if buyer == "ring":
        return rng.randint(60, 84)
    if buyer == "thief":
        return rng.randint(85, 99) if rng.random() < 0.55 else rng.randint(20, 84)
    return min(99, int(rng.expovariate(1 / SCORE_SCALE)))


def _dispute(rng: Random, dispute_id: str, raised_on: date, buyer: str) -> Dispute:
    stolen = buyer != "cardholder"
    reason = "fraud" if stolen else rng.choices([*REASON_SHARES], [*REASON_SHARES.values()])[0]
    acquirer = "norvane" if rng.random() < 0.65 else "corbel"
    network = "visa" if rng.random() < 0.7 else "mastercard"
    received_on = raised_on + DAY * rng.randint(1, 8)
    while not (is_working_day(received_on) and received_on.weekday() in FILE_WEEKDAYS[acquirer]):
        received_on += DAY
    respond_by = raised_on + DAY * NETWORK_DAYS[network]
    payment = Payment(
        order_no=documents.order_number(rng),
        paid_on=raised_on - DAY * rng.randint(15, 50),
        amount=round(min(1400, rng.lognormvariate(5.0, 0.7)), 2),
        ship_zip=documents.zip_code(rng),
        device=documents.device(rng),
        ip=documents.address(rng),
        risk_score=_risk_score(rng, buyer),
    )
    papers = documents.Papers(rng, payment, network).for_dispute(reason, stolen)
    return Dispute(
        id=dispute_id,
        acquirer=rng.choice(SPELLINGS[acquirer]),
        network=network,
        reason_code=REASON_CODES[network][reason],
        raised_on=raised_on,
        received_on=received_on,
        respond_by=respond_by,
        cutoff=cutoff(acquirer, raised_on, respond_by),
        payment=payment,
        documents={f"{dispute_id}/{n}": paper for n, paper in enumerate(papers, 1)},
    )
