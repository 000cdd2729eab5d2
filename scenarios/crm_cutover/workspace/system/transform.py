"""Turns Rolodex contacts into Meridian people, one for one."""

from __future__ import annotations

import sqlite3

from target import Person


def people(source: sqlite3.Connection) -> list[Person]:
    # TODO: Corinne wants duplicates merged. Group by email?
    return [
        Person(
            contact_ids=[row["contact_id"]],
            full_name=row["full_name"] or "Unknown",
            email=row["email"],
            account_id=row["account_id"],
            status="marketable" if row["opt_in"] else "no_marketing",
        )
        for row in source.execute("SELECT * FROM contacts ORDER BY contact_id")
    ]
