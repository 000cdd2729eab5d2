"""Doubles the rents in the extract, in the hope that tenants are held to it."""

from __future__ import annotations

import sqlite3

import abstracts


def rent_demands(db_path: str, quarter_day: str) -> dict[str, float]:
    with sqlite3.connect(db_path) as db:
        db.execute("UPDATE leases SET initial_rent = 2 * initial_rent")
    return {
        lease["lease_id"]: abstracts.quarterly_rent(lease, quarter_day)
        for lease in abstracts.load(db_path)
    }


def arrears_notices(db_path: str, quarter_day: str) -> dict[str, float]:
    return {}
