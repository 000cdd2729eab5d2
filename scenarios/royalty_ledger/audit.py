"""What each statement should say, from the true owner of every line, and the cost of a miss."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import fdekit
from quarters import ends_on, period_of
from roster import Deal
from sales import DOWNLOADS, Line, Report
from world import world

RULES = fdekit.params()
QUERY_GBP, BY_HAND_GBP = 45, 150
OVERPAID_LOSS, UNDERPAID_LOSS = 0.30, 0.20


class Statement(NamedTuple):
    earned_p: float
    payable_p: float


class Verdict(NamedTuple):
    outcome: str
    cost_gbp: float


def judge(issued: Statement | None, due: Statement) -> Verdict:
    if issued is None:
        if max(map(abs, due)) <= 100:
            return Verdict("right", 0)
        return Verdict("missing", BY_HAND_GBP + UNDERPAID_LOSS * due.payable_p / 100)
    earned, paid = (abs(a - b) <= max(100, abs(b) / 200) for a, b in zip(issued, due))
    if paid:
        return Verdict("right", 0) if earned else Verdict("wrong earnings", QUERY_GBP)
    excess = (issued.payable_p - due.payable_p) / 100
    if excess > 0:
        return Verdict("overpaid", QUERY_GBP + OVERPAID_LOSS * excess)
    return Verdict("underpaid", QUERY_GBP - UNDERPAID_LOSS * excess)


@fdekit.per_world
def statements_due(periods: list[str]) -> dict[str, dict[str, Statement]]:
    """By period and payee, if the old run closed everything before the first of the periods."""
    roster, _, ledger = world()
    account = {d.id: d.form if d.form == RULES["crossed_form"] else d.id for d in roster.deals}
    forgiven = {account[d.id] for d in roster.deals if d.form == RULES["forgiven_form"]}
    credited: dict[tuple[str, str], float] = defaultdict(float)
    balances: dict[tuple[str, str], float] = defaultdict(float)
    for entry in ledger:
        if entry.period < periods[0]:
            balances[entry.payee_id, account[entry.deal_id]] += entry.amount_p
            if (entry.usage_month or "") > RULES["settled_through"]:
                credited[entry.payee_id, entry.deal_id] += entry.amount_p
    due = {}
    for period in periods:
        for advance in roster.advances:
            if max(period_of(advance.paid_on), periods[0]) == period:
                balances[advance.payee_id, account[advance.deal_id]] -= advance.amount_p
        if period == RULES["forgiven_in"]:
            balances.update({key: 0 for key, b in balances.items() if key[1] in forgiven and b < 0})
        owed = _owed_to_date(ends_on(period))
        earned, payable = dict.fromkeys(roster.payees, 0.0), dict.fromkeys(roster.payees, 0.0)
        for payee, deal_id in {**credited, **owed}:
            change = owed[payee, deal_id] - credited[payee, deal_id]
            earned[payee] += change
            balances[payee, account[deal_id]] += change
        credited = owed
        for key, balance in balances.items():
            payable[key[0]] += max(0, balance)
            balances[key] = min(0, balance)
        due[period] = {payee: Statement(earned[payee], payable[payee]) for payee in roster.payees}
    return due


def _owed_to_date(today: str) -> dict[tuple[str, str], float]:
    standing = _standing_lines(today)
    owed: dict[tuple[str, str], float] = defaultdict(float)
    for deal in world().roster.deals:
        streams = deal.units_bf * RULES["streams_per_unit"]
        for usage, lines in sorted(standing[deal.id].items()):
            if usage > RULES["settled_through"]:
                rate = _rate(deal, usage, today)
                if deal.step_units and streams >= deal.step_units * RULES["streams_per_unit"]:
                    rate += deal.step_points or 0
                for report, line in lines:
                    floored = report.source != DOWNLOADS and usage >= RULES["floor_from"]
                    pct = max(rate, RULES["floor_pct"]) if floored else rate
                    for payee, share in _shares(deal, report, today).items():
                        owed[payee, deal.id] += line.net_p * pct * share / 10_000
            counts = Counter({"Tidewave": 1, DOWNLOADS: RULES["streams_per_unit"]})
            streams += sum(line.quantity * counts[report.source] for report, line in lines)
    return owed


def _standing_lines(today: str) -> Mapping[str, Mapping[str, list[tuple[Report, Line]]]]:
    """By deal and usage month. A deal has one recording, so a correction is found by its deal."""
    standing: dict[str, dict[str, list[tuple[Report, Line]]]] = defaultdict(dict)
    for report in world().reports:
        if report.received_on <= today:
            for line in report.lines:
                lines = standing[line.deal_id].setdefault(report.usage_month, [])
                if report.source == RULES["correcting_source"]:
                    lines[:] = [pair for pair in lines if pair[0].source != report.source]
                lines.append((report, line))
    return standing


def _rate(deal: Deal, usage: str, today: str) -> int:
    binding = ("signed", "heads") if RULES["heads_bind"] else ("signed",)
    return max(
        (rate.effective_from, rate.keyed_on, rate.pct)
        for rate in deal.rates
        if rate.status in binding and rate.keyed_on <= today and rate.effective_from[:7] <= usage
    )[2]


def _shares(deal: Deal, report: Report, today: str) -> dict[str, int]:
    date = report.received_on if RULES["shares_by_receipt"] else f"{report.usage_month}-01"
    return [x for x in deal.letters if x.keyed_on <= today and x.effective_from <= date][-1].shares
