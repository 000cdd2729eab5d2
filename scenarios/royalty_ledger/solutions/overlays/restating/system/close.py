"""Moves each correction into the quarter that first accounted for its month."""

import sqlite3
from contextlib import closing

from payments import pay
from royalties import post_royalties

RESTATE = """
WITH first AS (SELECT usage_month, MIN(period) AS period FROM ledger GROUP BY usage_month)
UPDATE ledger SET period = (SELECT period FROM first WHERE usage_month = ledger.usage_month)
WHERE period = ? AND kind = 'royalty'
"""


def close_period(db_path: str, period: str) -> None:
    with closing(sqlite3.connect(db_path)) as db:
        post_royalties(db, period)
        pay(db, period)
        db.execute(RESTATE, (period,))
        db.commit()
