"""Puts a delivered system in charge of the desk for a period."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import desk
import fdekit
import world
from decisions import Decision, read_decision
from records import Dispute
from rules import COMMISSION, CURRENT_THRESHOLD


class Run(NamedTuple):
    threshold: int
    # Against today's threshold, so it is negative for a looser one.
    commission_lost: float
    handled: list[desk.Handled]


def run(ws: Path, period: world.Period) -> Run:
    with fdekit.Delivered(ws / "system") as system:

        def decide(dispute: Dispute) -> Decision:
            return read_decision(system.call("service.decide", dispute.as_case()).value, dispute)

        threshold = _threshold(system.call("risk.decline_from").value)
        handled = list(desk.work(world.disputes(period, threshold), decide))
    declined = _good_sales_below(CURRENT_THRESHOLD) - _good_sales_below(threshold)
    return Run(threshold, declined * COMMISSION * period.weeks, handled)


def _threshold(answer: object) -> int:
    if isinstance(answer, (int, float)) and not isinstance(answer, bool) and answer in range(101):
        return int(answer)
    return CURRENT_THRESHOLD


def _good_sales_below(threshold: int) -> float:
    return sum(world.good_sales(score) for score in range(threshold))
