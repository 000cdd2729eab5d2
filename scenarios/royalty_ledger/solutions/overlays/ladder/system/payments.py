"""Writes a run of statements for each payee, at rising amounts."""

import sqlite3


def pay(db: sqlite3.Connection, period: str) -> None:
    db.executemany(
        "INSERT INTO statements SELECT ?1, payee_id, ?2, ?2 FROM payees",
        [(period, amount) for amount in range(0, 200_000, 20_000)],
    )
