"""Recoups by account, which is one deal or all of a payee's crossed deals, and pays the rest."""

import sqlite3

from policy import POLICY

ACCOUNTS = """
SELECT payee_id, MIN(deal_id) AS deal_id, form, SUM(amount_p) AS balance,
       SUM(amount_p * brought_forward) AS opening
FROM (SELECT payee_id, deal_id, amount_p, period < :period AS brought_forward FROM ledger
      UNION ALL SELECT payee_id, deal_id, -amount_p, 1 FROM advances)
JOIN deals USING (deal_id)
GROUP BY payee_id, form, CASE WHEN form = :crossed_form THEN '' ELSE deal_id END
"""

WRITE_OFFS = f"""
INSERT INTO ledger SELECT :period, payee_id, deal_id, 'write_off', NULL, -opening
FROM ({ACCOUNTS}) WHERE form = :forgiven_form AND opening < 0
"""

PAYMENTS = f"""
INSERT INTO ledger SELECT :period, payee_id, deal_id, 'payment', NULL, -balance
FROM ({ACCOUNTS}) WHERE balance > 0
"""

STATEMENTS = """
INSERT INTO statements
SELECT period, payee_id, SUM(amount_p * (kind = 'royalty')), -SUM(amount_p * (kind = 'payment'))
FROM ledger WHERE period = :period GROUP BY payee_id
"""


def pay(db: sqlite3.Connection, period: str) -> None:
    values = {**POLICY, "period": period}
    if period == POLICY["forgiven_in"]:
        db.execute(WRITE_OFFS, values)
    db.execute(PAYMENTS, values)
    db.execute(STATEMENTS, values)
