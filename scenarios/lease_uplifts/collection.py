"""Runs a billing job on an estate, and settles what it demands against what is owed."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import fdekit
from entitlement import billed, due
from extract import extracts
from quarters import GO_LIVE, first_day
from world import RULES, Lease, index_series, leases

RENT_TOLERANCE, DISPUTE_COST = 5, 250
NOTICE_TOLERANCE, NOTICE_COST, FAILED_NOTICE_COST = 25, 180, 600


@dataclass
class Takings:
    """pounds is cash above what the abstracts would have billed, after costs."""

    pounds: float = 0
    counts: Counter[str] = field(default_factory=Counter)
    overstated: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def demand(self, lease: Lease, asked: float, owed: float, usual: float) -> None:
        self.counts["demands"] += asked > 0
        if asked > owed + RENT_TOLERANCE:
            self.counts["disputed"] += 1
            self.overstated.append(lease.id)
            self.pounds += min(owed, usual) - usual - DISPUTE_COST
        else:
            self.pounds += min(asked, owed) - usual

    def notice(self, lease: Lease, asked: float, owed: float) -> None:
        self.counts["notices"] += 1
        self.pounds -= NOTICE_COST
        if lease.flag == RULES["protected_flag"]:
            self.counts["protected"] += 1
        elif asked > owed + NOTICE_TOLERANCE:
            self.counts["failed_notices"] += 1
            self.overstated.append(lease.id)
            self.pounds -= FAILED_NOTICE_COST
        else:
            self.pounds += min(asked, owed)


def collect(ws: Path, estate: str, quarters: Sequence[int]) -> Takings:
    takings, rents, notices = Takings(), {}, {}
    with fdekit.Delivered(ws / "system", call_seconds=30, total_seconds=120) as job:
        for quarter, extract in zip(quarters, extracts(estate, quarters)):
            rents[quarter] = _run(job, "rent_demands", extract, quarter, takings.failures)
            if quarter == GO_LIVE:
                notices = _run(job, "arrears_notices", extract, quarter, takings.failures)
    index = index_series()[RULES["index_series"]]
    recoverable = range(GO_LIVE - RULES["lookback"], GO_LIVE)
    for lease in leases(estate):
        owed = due(lease, index)
        for quarter, asked in rents.items():
            takings.demand(lease, asked.get(lease.id, 0), owed[quarter], billed(lease, quarter))
        if lease.id in notices:
            arrears = sum(owed[quarter] - billed(lease, quarter) for quarter in recoverable)
            takings.notice(lease, notices[lease.id], arrears)
    return takings


def _run(
    job: fdekit.Delivered, entry: str, extract: bytes, quarter: int, failures: list[str]
) -> dict[str, float]:
    """The positive sums that one entry point returns, from a copy of the extract of its own."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "estate.db")
        path.write_bytes(extract)
        sums, error = job.call(f"billing.{entry}", str(path), str(first_day(quarter)))
    if not isinstance(sums, dict):
        failures.append(f"{entry} for {first_day(quarter)}: {error or 'it returned no dict'}")
        return {}
    return {key: sum_ for key, sum_ in sums.items() if type(sum_) in (int, float) and sum_ > 0}
