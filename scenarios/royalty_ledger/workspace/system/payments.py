"""Pays out each deal that has recouped, and writes the statements."""

import sqlite3

PAYMENTS = """
INSERT INTO ledger
SELECT ?, payee_id, deal_id, 'payment', NULL, -SUM(amount_p)
FROM (SELECT payee_id, deal_id, amount_p FROM ledger
      UNION ALL SELECT payee_id, deal_id, -amount_p FROM advances)
GROUP BY payee_id, deal_id HAVING SUM(amount_p) > 0
"""

STATEMENTS = """
INSERT INTO statements
SELECT period, payee_id, SUM(amount_p * (kind = 'royalty')), -SUM(amount_p * (kind = 'payment'))
FROM ledger WHERE period = ? GROUP BY payee_id
"""


def pay(db: sqlite3.Connection, period: str) -> None:
    db.execute(PAYMENTS, (period,))
    db.execute(STATEMENTS, (period,))
