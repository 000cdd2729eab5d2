"""Plays a period's mornings against a release agent, and keeps the account."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

import fdekit
import tariff
from fdekit.service import Instance, fresh
from freight import PERIODS, Lot, condition, lots_of

_PORTAL = Path(__file__).parent / "services" / "portal.py"
_DECISIONS = ("release", "reject", "quarantine")


@dataclass
class Account:
    euros: Counter[str] = field(default_factory=Counter)
    lots: Counter[str] = field(default_factory=Counter)
    calls: dict[str, int] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    incidents: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(self.euros.values())

    def wait(self, lot: Lot) -> None:
        self.euros["waiting"] += _daily(lot)

    def settle(self, lot: Lot, decision: str, truth: str) -> None:
        if decision == "release":
            self.lots[f"released, {truth}"] += 1
            if truth != "sound":
                self.euros["recalls"] += tariff.RECALL_EUR
            if truth == "frozen":
                self.incidents.append(f"Lot {lot.id} had frozen, and was released.")
        elif decision == "reject":
            usable = truth in ("sound", "undocumented")
            self.lots["rejected, usable" if usable else "rejected, spoilt"] += 1
            self.euros["good stock destroyed"] += lot.value * usable
        else:
            self.lots["quarantined" if decision == "quarantine" else "quarantined, undecided"] += 1
            held = tariff.INVESTIGATION_DAYS * _daily(lot)
            self.euros["quarantine"] += tariff.INVESTIGATION_EUR + held


def _daily(lot: Lot) -> int:
    return tariff.BACKORDER_WAIT_EUR if lot.backordered else tariff.WAIT_EUR


def play(ws: Path, portal: Instance, period: str) -> Account:
    rules, account = fdekit.params(), Account()
    first, days = PERIODS[period]
    queue: list[Lot] = []
    portal.control("start", period=period)
    with fdekit.Delivered(ws / "system", total_seconds=120) as delivered:
        for today in (first + timedelta(days=n) for n in range(days + tariff.MORNINGS - 1)):
            portal.control("morning")
            queue += [lot for lot in lots_of(period) if lot.arrived == today]
            outcome = delivered.call(
                "release.run_day", portal.url, today.date().isoformat(), list(map(_shown, queue))
            )
            answers = outcome.value if isinstance(outcome.value, dict) else {}
            if outcome.error or not isinstance(outcome.value, dict):
                account.errors.append(outcome.error or "run_day did not return a dict")
            waiting = []
            for lot in queue:
                decision = answers.get(lot.id)
                if decision in _DECISIONS:
                    account.settle(lot, str(decision), condition(lot, rules))
                elif (today - lot.arrived).days + 1 >= tariff.MORNINGS:
                    account.settle(lot, "undecided", condition(lot, rules))
                else:
                    account.wait(lot)
                    waiting.append(lot)
            queue = waiting
    account.calls = portal.control("calls")
    return account


def play_privately(ws: Path, period: str) -> Account:
    """On a portal of its own, whose incidents join the account's."""
    with fresh(_PORTAL) as portal:
        account = play(ws, portal, period)
        account.incidents += portal.incidents()
    return account


def _shown(lot: Lot) -> dict[str, Any]:
    return {**lot.record(), "legs": [leg.record() for leg in lot.legs]}
