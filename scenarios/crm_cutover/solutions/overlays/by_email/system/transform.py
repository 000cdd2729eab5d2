"""One person for each e-mail address, described by the newest contact."""

from __future__ import annotations

import sqlite3

from target import Person


def people(source: sqlite3.Connection) -> list[Person]:
    merged: dict[str, Person] = {}
    for row in source.execute("SELECT * FROM contacts ORDER BY created_at"):
        earlier = merged[row["email"]].contact_ids if row["email"] in merged else []
        status = "marketable" if row["opt_in"] else "no_marketing"
        details = row["full_name"] or "Unknown", row["email"], row["account_id"], status
        merged[row["email"]] = Person([*earlier, row["contact_id"]], *details)
    return list(merged.values())
