"""The quarterly statement run."""

import sqlite3
import sys
from contextlib import closing

from payments import pay
from royalties import post_royalties


def close_period(db_path: str, period: str) -> None:
    with closing(sqlite3.connect(db_path)) as db, db:
        db.execute("DELETE FROM ledger WHERE period = ?", (period,))
        db.execute("DELETE FROM statements WHERE period = ?", (period,))
        post_royalties(db, period)
        pay(db, period)


if __name__ == "__main__":
    close_period(*sys.argv[1:])
