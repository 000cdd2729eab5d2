"""Nightly detention billing. The logic is in sql/; this only runs it."""

from __future__ import annotations

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

SQL = Path(__file__).with_name("sql")


def connect(db_path: str, night: str) -> sqlite3.Connection:
    """Open a snapshot and run every script on it, in name order."""
    db = sqlite3.connect(db_path)
    db.row_factory = sqlite3.Row
    db.execute("CREATE TEMP TABLE run AS SELECT ? AS night", [night])
    for script in sorted(SQL.glob("*.sql")):
        db.executescript(script.read_text(encoding="utf-8"))
    return db


def run(db_path: str, night: str) -> list[dict[str, object]]:
    """The invoices to send tonight."""
    with closing(connect(db_path, night)) as db:
        return [
            dict(row) for row in db.execute("SELECT stop_id, amount_usd FROM tonights_invoices")
        ]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: nightly.py SNAPSHOT YYYY-MM-DD")
    for invoice in run(sys.argv[1], sys.argv[2]):
        print(invoice["stop_id"], invoice["amount_usd"])
