"""Credits payees with their part of the quarter's receipts."""

import sqlite3

import terms

RECEIPTS = """
SELECT deal_id, usage_month, SUM(net_p)
FROM sales JOIN reports USING (report_id) JOIN recordings USING (isrc)
WHERE (SELECT MIN(period) FROM periods WHERE ends_on >= received_on) = ?
GROUP BY deal_id, usage_month
"""


def post_royalties(db: sqlite3.Connection, period: str) -> None:
    for deal_id, usage_month, net in db.execute(RECEIPTS, (period,)).fetchall():
        rate = terms.rate_pct(db, deal_id)
        for payee_id, share in terms.shares(db, deal_id):
            db.execute(
                "INSERT INTO ledger VALUES (?, ?, ?, 'royalty', ?, ?)",
                (period, payee_id, deal_id, usage_month, round(net * rate * share / 10_000)),
            )
