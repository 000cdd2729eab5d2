"""Who may be written to. The latest choice for an address covers everyone who uses it."""

from __future__ import annotations

import sqlite3

BY_ADDRESS = "CREATE INDEX IF NOT EXISTS by_address ON preferences (lower(trim(email)))"
LATEST = """
    SELECT code FROM preferences WHERE lower(trim(email)) = lower(trim(?))
    ORDER BY chosen_on DESC LIMIT 1
"""


def allows(db: sqlite3.Connection, gift: sqlite3.Row, barring_codes: list[str]) -> bool:
    """gift is a row of gifts joined to donors."""
    if gift["status"] != "active" or gift["do_not_contact"]:
        return False
    db.execute(BY_ADDRESS)
    latest = db.execute(LATEST, (gift["email"],)).fetchone()
    return latest is None or latest["code"] not in barring_codes
