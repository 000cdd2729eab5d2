"""A deal's current terms."""

from __future__ import annotations

import sqlite3


def rate_pct(db: sqlite3.Connection, deal_id: str) -> float:
    query = "SELECT rate_pct FROM rates WHERE deal_id = ? ORDER BY keyed_on DESC, rowid DESC"
    return float(db.execute(query, (deal_id,)).fetchone()[0])


def shares(db: sqlite3.Connection, deal_id: str) -> list[tuple[str, float]]:
    return db.execute(
        """SELECT payee_id, share_pct FROM shares
           WHERE deal_id = :deal
             AND keyed_on = (SELECT MAX(keyed_on) FROM shares WHERE deal_id = :deal)""",
        {"deal": deal_id},
    ).fetchall()
