"""Loads an extract into memory."""

from __future__ import annotations

import sqlite3
from collections import defaultdict
from contextlib import closing

Row = sqlite3.Row


class Extract:
    def __init__(self, path: str) -> None:
        with closing(sqlite3.connect(path)) as db:
            db.row_factory = Row
            self.run_on: str = db.execute("SELECT run_on FROM cycle").fetchone()[0]
            self.accounts: list[Row] = db.execute("SELECT * FROM accounts").fetchall()
            self.meters = {row["serial"]: row for row in db.execute("SELECT * FROM meters")}
            self.tariffs = {row["tariff"]: row for row in db.execute("SELECT * FROM tariffs")}
            self.reads = grouped(db, "reads", "mprn")
            self.bills = grouped(db, "bills ORDER BY period_end", "account")
            self.calorific_values = grouped(db, "calorific_values", "zone")
            self.disputes = grouped(db, "disputes", "account")
            self.exchanges = grouped(db, "exchanges WHERE outcome = 'DONE'", "mprn")
            self.needs = grouped(db, "care_register WHERE ended_on IS NULL", "mprn")


def grouped(db: sqlite3.Connection, source: str, key: str) -> defaultdict[str, list[Row]]:
    groups = defaultdict(list)
    for row in db.execute(f"SELECT * FROM {source}"):
        groups[row[key]].append(row)
    return groups
