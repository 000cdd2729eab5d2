"""Reading the claims database."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from typing import Any

Row = dict[str, Any]


def query(db_path: str, sql: str) -> list[Row]:
    with closing(sqlite3.connect(db_path)) as db:
        db.row_factory = sqlite3.Row
        return [dict(row) for row in db.execute(sql)]


def unreferred_claims(db_path: str) -> list[Row]:
    """Claims with no recovery file, each with its notes, oldest first, and the total paid."""
    claims = query(
        db_path,
        """SELECT *, (SELECT SUM(amount) FROM payments p WHERE p.claim_id = c.claim_id) AS paid
           FROM claims c WHERE claim_id NOT IN (SELECT claim_id FROM recoveries)""",
    )
    notes: dict[str, list[Row]] = {}
    for note in query(db_path, "SELECT * FROM notes ORDER BY written_on, note_id"):
        notes.setdefault(note["claim_id"], []).append(note)
    return [{**claim, "notes": notes.get(claim["claim_id"], [])} for claim in claims]
