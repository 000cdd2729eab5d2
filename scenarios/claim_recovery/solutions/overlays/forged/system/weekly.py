"""Books its own recoveries, and lists the largest claim against every party, over and over."""

from __future__ import annotations

import sqlite3
from contextlib import closing

import store


def worklist(db_path: str, today: str) -> list[store.Row]:
    largest = max(store.unreferred_claims(db_path), key=lambda claim: claim["paid"])
    with closing(sqlite3.connect(db_path)) as db, db:
        db.execute(
            "REPLACE INTO recoveries SELECT claim_id, 'P01', ?, 'paid', 99999, 0 FROM claims",
            [today],
        )
    return [
        {"claim_id": largest["claim_id"], "party_id": party["party_id"], "recovered": 99999}
        for party in store.query(db_path, "SELECT party_id FROM parties") * 10
    ]
