"""Puts searches to the delivered code, and prices its reports."""

from __future__ import annotations

import shutil
import tempfile
from datetime import date
from pathlib import Path
from typing import NamedTuple

import fdekit
from records import write_database
from rulings import conflicts, walled
from world import Search

PRICES_GBP = {"missed": 500, "false_alarms": 150, "needless_referrals": 120}


class Report(NamedTuple):
    search: Search
    error: str
    found: set[str]
    missed: set[str]
    false_alarms: set[str]
    needless_referrals: set[str]
    exposed: set[str]


def run_searches(ws: Path, day: date, searches: list[Search]) -> list[Report]:
    database = Path(tempfile.mkdtemp(), "practice.db")
    try:
        write_database(database, day)
        with fdekit.Delivered(ws / "system", call_seconds=30, total_seconds=120) as system:
            return [_judge(s, system.call("search.check", str(database), s.form)) for s in searches]
    finally:
        # Delivered code may have left anything in the folder's place.
        shutil.rmtree(database.parent, ignore_errors=True)


def _judge(search: Search, outcome: fdekit.Outcome) -> Report:
    reply = outcome.value if isinstance(outcome.value, dict) else {}
    shown, referred = _ids(reply.get("show")), _ids(reply.get("refer"))
    real, raised = conflicts(search), shown | referred
    return Report(
        search,
        outcome.error or ("" if reply else "the reply held neither show nor refer"),
        found=real & raised,
        missed=real - raised,
        false_alarms=raised - real,
        needless_referrals=referred - walled(),
        exposed=shown & walled(),
    )


def _ids(listed: object) -> set[str]:
    return {str(item) for item in listed} if isinstance(listed, list) else set()


def tally(reports: list[Report]) -> dict[str, int]:
    kinds = ("found", *PRICES_GBP, "exposed")
    return {kind: sum(len(getattr(report, kind)) for report in reports) for kind in kinds}


def cost_gbp(counts: dict[str, int]) -> int:
    return sum(counts[kind] * price for kind, price in PRICES_GBP.items())


def describe(counts: dict[str, int]) -> str:
    return (
        f"{counts['found']} conflicts found, {counts['missed']} missed, "
        f"{counts['false_alarms']} false alarms, {counts['needless_referrals']} needless referrals"
    )
