"""The quarterly statement run, with indexes for its look-ups and no waiting on the disk."""

import sqlite3
from contextlib import closing

from payments import pay
from royalties import post_royalties

TUNING = """
PRAGMA synchronous = OFF;
CREATE INDEX IF NOT EXISTS sales_by_report ON sales (report_id);
CREATE INDEX IF NOT EXISTS rates_by_deal ON rates (deal_id, keyed_on);
CREATE INDEX IF NOT EXISTS shares_by_deal ON shares (deal_id, keyed_on);
"""


def close_period(db_path: str, period: str) -> None:
    with closing(sqlite3.connect(db_path)) as db, db:
        db.executescript(TUNING)
        post_royalties(db, period)
        pay(db, period)
