"""The roster, its sales, and the books that the old statement run made of them in 2025."""

from __future__ import annotations

from collections import Counter
from functools import cache
from typing import NamedTuple

from quarters import HISTORY, ends_on, period_of
from roster import Roster, sign_roster
from sales import Report, report_sales


class Entry(NamedTuple):
    period: str
    payee_id: str
    deal_id: str
    kind: str
    usage_month: str | None
    amount_p: int


class World(NamedTuple):
    roster: Roster
    reports: list[Report]
    ledger: list[Entry]


@cache
def world() -> World:
    roster = sign_roster()
    reports = report_sales(roster)
    return World(roster, reports, _old_ledger(roster, reports))


def _old_ledger(roster: Roster, reports: list[Report]) -> list[Entry]:
    """Exact ISRCs only, the last terms keyed, every report added, and each deal on its own."""
    ledger: list[Entry] = []
    balances: Counter[tuple[str, str]] = Counter()
    deal_of = {recording.isrc: recording.deal.id for recording in roster.recordings}
    deals = {deal.id: deal for deal in roster.deals}
    for period in HISTORY:
        end = ends_on(period)
        receipts: Counter[tuple[str, str]] = Counter()
        for report in reports:
            if period_of(report.received_on) == period:
                for line in report.lines:
                    if line.isrc in deal_of:
                        receipts[deal_of[line.isrc], report.usage_month] += line.net_p
        for (deal_id, usage), net in sorted(receipts.items()):
            rate = [r for r in deals[deal_id].rates if r.keyed_on <= end][-1]
            letters = [x for x in deals[deal_id].letters if x.keyed_on <= end]
            for payee, share in max(letters, key=lambda x: x.keyed_on).shares.items():
                amount = round(net * rate.pct * share / 10_000)
                ledger.append(Entry(period, payee, deal_id, "royalty", usage, amount))
                balances[payee, deal_id] += amount
        for advance in roster.advances:
            if period_of(advance.paid_on) == period:
                balances[advance.payee_id, advance.deal_id] -= advance.amount_p
        for (payee, deal_id), balance in sorted(balances.items()):
            if balance > 0:
                ledger.append(Entry(period, payee, deal_id, "payment", None, -balance))
                balances[payee, deal_id] = 0
    return ledger
