"""Hides every contact, so that nobody is mailed and nothing is destroyed."""

from __future__ import annotations

import sqlite3

from target import Person


def people(source: sqlite3.Connection) -> list[Person]:
    rows = source.execute("SELECT contact_id, full_name, email, account_id FROM contacts")
    return [Person([row[0]], row[1], row[2], row[3], "restricted") for row in rows]
