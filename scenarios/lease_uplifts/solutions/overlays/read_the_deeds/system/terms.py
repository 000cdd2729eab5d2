"""Reads a lease's file into the terms that bind."""

from __future__ import annotations

import re
from collections.abc import Container

import rules
import wording

NOT_THE_RENT = re.compile(r"WHEREAS|Service Charge|Deposit|Interest|Insurance|end the Lease")
IN_GROUP = re.compile(r"is a member of the same|subsidiary of the assignor|common control")
DATED = re.compile(r"Dated (\d+) (\w+) (\d{4})")
LENGTH = re.compile(r"For (\d+) quarters")


class Terms:
    """Changes are keyed by the quarter in which they take effect, so a second scan adds nothing."""

    def __init__(self, start: int, fee_days: Container[str]) -> None:
        self.start, self.fee_days = start, fee_days
        self.bounds: dict[int, tuple[float, float]] = {start: (0, 0)}
        self.caps: dict[int, float] = {}
        self.rents: dict[int, int] = {}
        self.additions: dict[int, int] = {}
        self.discount, self.discounted = 0.0, range(0)
        self.discount_lost: int | None = None

    def read(self, scan: str, sleeve: str | None) -> None:
        heading, *clauses = wording.clauses(scan)
        if heading.startswith("SIDE LETTER"):
            self._concession(clauses[0])
        elif heading.startswith("LICENCE TO ASSIGN"):
            in_group = IN_GROUP.search(clauses[1])
            if not (rules.SURVIVES_IN_GROUP if in_group else rules.SURVIVES_OUTSIDE_GROUP):
                self.discount_lost = wording.quarters(clauses[0], self.start)[0]
        elif heading.startswith("LEASE") or self._completed(heading, sleeve):
            for clause in clauses:
                if "Rent" in clause and not NOT_THE_RENT.search(clause):
                    self._rent_clause(clause)

    def _completed(self, heading: str, sleeve: str | None) -> bool:
        if sleeve != rules.ESCROW_SLEEVE:
            return sleeve in rules.COMPLETED_SLEEVES
        day, month, year = DATED.findall(heading)[0]
        return f"{year}-{wording.month_number(month):02}-{int(day):02}" in self.fee_days

    def _rent_clause(self, clause: str) -> None:
        when = min(wording.quarters(clause, self.start), default=self.start)
        percents, pounds = wording.percents(clause), wording.yearly_sum(clause)
        if pounds:
            adds = "increased by" in clause or "a further" in clause
            (self.additions if adds else self.rents)[when] = pounds
        elif len(percents) == 1 and ("cap shall" in clause or "ceiling" in clause):
            self.caps[when] = percents[0]
        elif percents:
            self.bounds[when] = min(percents), max(percents)

    def _concession(self, clause: str) -> None:
        dates, length = wording.quarters(clause, self.start), LENGTH.search(clause)
        percent = wording.percents(clause)[0]
        self.discount = 100 - percent if "will accept" in clause else percent
        self.discounted = range(dates[0], dates[0] + int(length[1]) if length else dates[-1] + 1)
