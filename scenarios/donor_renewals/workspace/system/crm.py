"""Reading and writing the CRM's database."""

from __future__ import annotations

import sqlite3
from functools import cache
from typing import Any

Feed = dict[str, list[Any]]

FILING = {
    "charges": "INSERT INTO charges VALUES (:gift_id, :charged_on, :kind, :code, :amount)",
    "cards": "UPDATE gifts SET card_expiry = :card_expiry WHERE gift_id = :gift_id",
    "preferences": "INSERT INTO preferences VALUES (:ref, :email, :code, :chosen_on)",
    "do_not_contact": "UPDATE donors SET do_not_contact = 1 WHERE donor_id = ?",
    "cancelled": "UPDATE gifts SET status = 'cancelled' WHERE gift_id = ?",
}


@cache
def opened(path: str) -> sqlite3.Connection:
    """One connection for the life of the process. A with block on it commits."""
    db = sqlite3.connect(path)
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA synchronous = OFF")
    db.execute("PRAGMA journal_mode = MEMORY")
    return db


def file_feed(db: sqlite3.Connection, feed: Feed) -> None:
    for key, statement in FILING.items():
        db.executemany(statement, [row if isinstance(row, dict) else (row,) for row in feed[key]])


def mailable_gifts(db: sqlite3.Connection) -> list[str]:
    """The selection that we export to the mailing house."""
    rows = db.execute(
        "SELECT gift_id FROM gifts JOIN donors USING (donor_id) "
        "WHERE status = 'active' AND NOT do_not_contact"
    )
    return [row["gift_id"] for row in rows]
