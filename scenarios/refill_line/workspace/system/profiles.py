"""Look-ups in the dispensing system's records."""

from __future__ import annotations

import sqlite3
from datetime import date


def connect(path: str) -> sqlite3.Connection:
    db = sqlite3.connect(path)
    db.row_factory = sqlite3.Row
    return db


def prescription(db: sqlite3.Connection, rx_number: str) -> sqlite3.Row | None:
    row: sqlite3.Row | None = db.execute(
        """SELECT r.*, lower(p.first_name || ' ' || p.last_name) AS name, p.dob, p.zip
           FROM prescriptions r JOIN patients p ON p.id = r.patient_id
           WHERE r.rx_number = ? AND r.status = 'ACTIVE'""",
        (rx_number,),
    ).fetchone()
    return row


def last_fill(db: sqlite3.Connection, rx_number: str) -> date:
    query = "SELECT max(filled_on) FROM fills WHERE rx_number = ?"
    return date.fromisoformat(db.execute(query, (rx_number,)).fetchone()[0])
