"""A claim: what really happened, and what its file shows."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from parties import Party


class Note(NamedTuple):
    written_on: date
    kind: str
    body: str


class Payment(NamedTuple):
    kind: str
    amount: int
    status: str


@dataclass
class Claim:
    claim_id: str
    cause: str
    office: str
    converted: bool
    policy_state: str
    loss_state: str
    loss_date: date
    reported_on: date
    closed_on: date
    damage: int
    # The suspect is whoever was named first. The investigation may have ended elsewhere.
    suspect: Party | None
    liable: Party | None
    flagged: bool
    insured_fault: int = 0
    part_kept: bool = True
    released: bool = False
    notice_served: bool = False
    tolled_to: date | None = None
    notes: list[Note] = field(default_factory=list)
    payments: list[Payment] = field(default_factory=list)
