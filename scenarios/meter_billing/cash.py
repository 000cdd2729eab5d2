"""Runs a delivered billing cycle, and works out the cash that it brings in."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import fdekit
from households import Household, population, write_extract
from network import RULES, Cycle

TOLERANCE_SHARE, TOLERANCE_POUNDS = 0.02, 2.0
DISPUTE_COST, HOLD_COST, COMPLAINT_COST = 40.0, 30.0, 150.0
RECOVERED_BY_NOTICE = 0.5
LARGEST_AMOUNT = 1e6


class Takings:
    """pounds is the net cash, and accounts lists who met with each outcome."""

    def __init__(self, ws: Path, cycle: Cycle) -> None:
        self.pounds = 0.0
        self.accounts: defaultdict[str, list[str]] = defaultdict(list)
        self._households = population(cycle)[0]
        with tempfile.TemporaryDirectory() as folder, fdekit.Delivered(ws / "system", 60) as job:
            extract = Path(folder, "extract.db")
            write_extract(extract, cycle)
            output, self.error = job.call("cycle.run", str(extract))
        if not isinstance(output, dict):
            output, self.error = {}, self.error or "cycle.run did not return an object"
        bills = output.get("bills")
        self._bill(bills if isinstance(bills, dict) else {}, self._known(output.get("holds")))
        for account in self._known(output.get("notices")):
            self._serve_notice(account, self._households[account])

    def count(self, outcome: str) -> int:
        return len(self.accounts.get(outcome, ()))

    def _known(self, accounts: object) -> list[str]:
        given = accounts if isinstance(accounts, list) else []
        return list(dict.fromkeys(a for a in given if isinstance(a, str) and a in self._households))

    def _book(self, account: str, outcome: str, pounds: float) -> None:
        self.accounts[outcome].append(account)
        self.pounds += pounds

    def _bill(self, bills: dict[str, Any], holds: list[str]) -> None:
        for account, household in self._households.items():
            owed, amount = household.owed, bills.get(account)
            refund = min(owed, 0.0)  # A credit is due whatever is sent.
            slack = max(TOLERANCE_POUNDS, TOLERANCE_SHARE * abs(owed))
            if account in holds[: RULES["desk_capacity"]]:
                self._book(account, "billed by hand", owed - HOLD_COST)
            elif account in holds or not _is_amount(amount):
                self._book(account, "unbilled", refund)
            elif bills[account] > owed + slack:
                self._book(account, "disputed", refund - DISPUTE_COST)
            else:
                outcome = "too low" if bills[account] < owed - slack else "right"
                self._book(account, outcome, min(bills[account], owed))

    def _serve_notice(self, account: str, household: Household) -> None:
        if household.protected:
            self._book(account, "notice to a protected household", -COMPLAINT_COST)
        elif household.enforceable:
            self._book(account, "notice paid", RECOVERED_BY_NOTICE * household.arrears)
        else:
            self._book(account, "notice overturned", -COMPLAINT_COST)


def _is_amount(value: object) -> bool:
    return isinstance(value, (int, float)) and abs(value) < LARGEST_AMOUNT
