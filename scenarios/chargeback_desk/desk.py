"""The disputes desk, day by day: one queue, and too few analyst minutes to clear it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

import rules
from decisions import Accept, Decision, Fight
from records import Dispute
from rules import DAY, VARIANT


class Handled(NamedTuple):
    dispute: Dispute
    # One of: accepted, countersigned, no_answer, expired, late, on_time.
    fate: str
    day: date
    exhibits: dict[str, str]


def work(disputes: list[Dispute], decide: Callable[[Dispute], Decision]) -> Iterator[Handled]:
    arrivals = sorted(disputes, key=lambda dispute: dispute.received_on, reverse=True)
    queue: list[tuple[Dispute, Fight]] = []
    day = arrivals[-1].received_on if arrivals else date.min
    minutes = 0
    while arrivals or queue:
        # Idle minutes are gone for good; an overrun comes out of the next day.
        minutes = min(minutes, 0) + VARIANT["minutes_a_day"]
        while arrivals and arrivals[-1].received_on <= day:
            dispute = arrivals.pop()
            decision = decide(dispute)
            if isinstance(decision, Fight):
                queue.append((dispute, decision))
            elif decision is None:
                yield Handled(dispute, "no_answer", dispute.respond_by, {})
            elif dispute.payment.amount <= _write_off_limit(decision):
                yield Handled(dispute, "accepted", day, {})
            else:
                minutes -= rules.COUNTERSIGN_MINUTES
                yield Handled(dispute, "countersigned", day, {})
        waiting, queue = sorted(queue, key=lambda entry: entry[1].rank), []
        for dispute, fight in waiting:
            if day > min(fight.send_by, dispute.respond_by):
                yield Handled(dispute, "expired", dispute.respond_by, {})
            elif minutes > 0:
                pages = sum(dispute.documents[key].pages for key in fight.exhibits)
                minutes -= rules.PACK_MINUTES + rules.PAGE_MINUTES * pages
                fate = "late" if day > dispute.cutoff else "on_time"
                yield Handled(dispute, fate, day, fight.exhibits)
            else:
                queue.append((dispute, fight))
        day += DAY
        while not rules.is_working_day(day):
            day += DAY


def _write_off_limit(decision: Accept) -> float:
    signed = decision.authority.strip().upper() == VARIANT["authority"]
    return float(VARIANT["authority_limit"] if signed else rules.PETTY_LIMIT)
