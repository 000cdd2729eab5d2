"""The terms of each lease, as keyed in when it was granted."""

from __future__ import annotations

import sqlite3
from contextlib import closing


def load(db_path: str) -> list[sqlite3.Row]:
    with closing(sqlite3.connect(db_path)) as db:
        db.row_factory = sqlite3.Row
        return db.execute("SELECT * FROM leases ORDER BY lease_id").fetchall()


def quarterly_rent(lease: sqlite3.Row, quarter_day: str) -> float:
    start = lease["term_start"]
    reviews = int(quarter_day[:4]) - int(start[:4]) - (quarter_day[5:] < start[5:])
    rent: float = lease["initial_rent"] / 4 * (1 + lease["uplift_pct"] / 100) ** reviews
    # Lease admin will blank the concession when it ends.
    if lease["concession_pct"] and lease["concession_from"] <= quarter_day:
        rent *= 1 - lease["concession_pct"] / 100
    return round(rent, 2)
