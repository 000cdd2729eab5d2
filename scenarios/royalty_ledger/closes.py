"""Runs a delivery through quarter-end closes, and has each one audited."""

from __future__ import annotations

import sqlite3
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import books
import fdekit
from audit import Statement, Verdict, judge, statements_due
from quarters import PERIODS

KEPT_COLUMNS = {
    "ledger": ("period", "payee_id", "deal_id", "kind", "usage_month", "amount_p"),
    "statements": ("period", "payee_id", "earned_p", "payable_p"),
}
LARGEST_AMOUNT_P = 10**10


class Audited(NamedTuple):
    verdicts: list[Verdict]
    failures: list[str]
    altered: set[str]

    @property
    def cost_gbp(self) -> float:
        return round(sum(verdict.cost_gbp for verdict in self.verdicts), 2)

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(sorted(verdict.outcome for verdict in self.verdicts))


def run_closes(ws: Path, periods: list[str]) -> Audited:
    """Each close gets a new copy of the books, of which only its own postings are kept."""
    audited, due = Audited([], [], set()), statements_due(periods)
    db = books.open_books(PERIODS[: PERIODS.index(periods[0])])
    with closing(db), fdekit.Delivered(ws / "system", 30, 90) as delivered:
        for period in periods:
            books.open_period(db, period)
            with tempfile.TemporaryDirectory() as scratch:
                path = Path(scratch, "royalties.db")
                books.save(db, path)
                error = delivered.call("close.close_period", str(path), period).error
                audited.altered.update(_altered(db, path, PERIODS[: PERIODS.index(period)]))
                if error:
                    audited.failures.append(f"{period}: {error}")
                else:
                    _carry_over(db, path, period)
            books.close_period(db, period)
            issued = _issued(db, period)
            audited.verdicts.extend(judge(issued.get(p), s) for p, s in due[period].items())
    return audited


def _carry_over(db: sqlite3.Connection, path: Path, period: str) -> None:
    for table, columns in KEPT_COLUMNS.items():
        query = f"SELECT {', '.join(columns)} FROM {table} WHERE period = ?"
        books.add(db, table, (tuple(r.values()) for r in fdekit.read_rows(path, query, [period])))


def _altered(db: sqlite3.Connection, path: Path, closed: list[str]) -> set[str]:
    """A file that cannot be read at all fails the close, but alters no quarter."""
    altered: set[str] = set()
    if fdekit.read_rows(path, "SELECT 1 FROM sqlite_master LIMIT 1"):
        for table, columns in KEPT_COLUMNS.items():
            row = " || ',' || ".join(f"quote({column})" for column in columns)
            query = f"SELECT period, group_concat({row}, '|') AS rows FROM {table} GROUP BY period"
            before = dict(db.execute(query))
            after = {found["period"]: found["rows"] for found in fdekit.read_rows(path, query)}
            altered.update(p for p in closed if not _same_rows(before.get(p), after.get(p)))
    return altered


def _same_rows(before: object, after: object) -> bool:
    return before == after or sorted(str(before).split("|")) == sorted(str(after).split("|"))


def _issued(db: sqlite3.Connection, period: str) -> dict[str, Statement]:
    """A payee with several statements, or one that holds no amounts, has none."""
    rows = defaultdict(list)
    for _, payee, *amounts in db.execute("SELECT * FROM statements WHERE period = ?", (period,)):
        rows[payee].append(amounts)
    return {
        payee: Statement(*found[0])
        for payee, found in rows.items()
        if len(found) == 1
        and all(isinstance(n, (int, float)) and abs(n) < LARGEST_AMOUNT_P for n in found[0])
    }
