"""Works out every unsettled month afresh, and posts what differs from the ledger."""

from __future__ import annotations

import sqlite3
from collections import defaultdict

from matching import standing_sales
from policy import POLICY
from terms import Terms

DOWNLOADS = "Bandstall"
CREDITED = """
SELECT payee_id, deal_id, usage_month, amount_p FROM ledger
WHERE kind = 'royalty' AND usage_month > ?
"""


def post_royalties(db: sqlite3.Connection, period: str) -> None:
    owed = _entitlements(db)
    for payee, deal, usage, amount in db.execute(CREDITED, (POLICY["settled_through"],)):
        owed[payee, deal, usage] -= amount
    db.executemany(
        "INSERT INTO ledger VALUES (?, ?, ?, 'royalty', ?, ?)",
        [(period, *key, round(amount)) for key, amount in owed.items() if round(amount)],
    )


def _entitlements(db: sqlite3.Connection) -> dict[tuple[str, str, str], float]:
    terms, per_unit = Terms(db), POLICY["streams_per_unit"]
    # Escalators are counted in streams, which keeps the sums whole.
    streams = dict(db.execute("SELECT deal_id, units_bf * ? FROM deals", (per_unit,)))
    query = "SELECT deal_id, step_units * ?, step_points FROM deals WHERE step_units"
    steps = {deal: (at, points) for deal, at, points in db.execute(query, (per_unit,))}
    owed: dict[tuple[str, str, str], float] = defaultdict(float)
    for (deal, usage), sales in sorted(standing_sales(db).items()):
        threshold, points = steps.get(deal, (0, 0))
        first_day = f"{usage}-01"
        rate = terms.rate_pct(deal, first_day) + (points if streams[deal] >= threshold else 0)
        for sale in sales:
            if sale.source == DOWNLOADS:
                streams[deal] += sale.quantity * per_unit
            elif sale.source in POLICY["counted_streams"]:
                streams[deal] += sale.quantity
            if usage <= POLICY["settled_through"]:
                continue
            floored = sale.source != DOWNLOADS and usage >= POLICY["floor_from"]
            pct = max(rate, POLICY["floor_pct"]) if floored else rate
            day = sale.received_on if POLICY["shares_by_receipt"] else first_day
            for payee, share in terms.shares(deal, day).items():
                owed[payee, deal, usage] += sale.net_p * pct * share / 10_000
    return owed
