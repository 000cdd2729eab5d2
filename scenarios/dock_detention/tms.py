"""The TMS, night by night: load the day's feeds, run a billing job, send its invoices."""

from __future__ import annotations

import shutil
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import audit
import fdekit
from clocks import FIRST_DAY, days
from records import Row, reference_rows, stop_rows
from world import Stop, stops_on

HERE = Path(__file__).parent
MAX_INVOICES_A_NIGHT = 5000
MAX_USD = 100_000


class Invoice(NamedTuple):
    stop: Stop | None  # None when the line names no known stop or no amount
    amount: float
    verdict: str


def net_usd(invoices: list[Invoice]) -> float:
    """The business's measure: what is paid, less the fee for each rejection."""
    fee = audit.REJECTION_FEE_USD
    return round(sum(i.amount if i.verdict == audit.PAID else -fee for i in invoices), 2)


class Tms:
    """The master copy stays in memory: delivered code only ever gets a snapshot of it."""

    def __init__(self, legacy_until: date) -> None:
        """Start with the history that the legacy job leaves before a day."""
        self.failures: list[str] = []
        self._handover = legacy_until
        self._stops: dict[str, Stop] = {}
        self._billed: set[str] = set()
        self._due: dict[date, dict[str, list[Row]]] = defaultdict(partial(defaultdict, list))
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        self._db.executescript((HERE / "schema.sql").read_text(encoding="utf-8"))
        for table, row in reference_rows():
            fdekit.insert(self._db, table, [row])
        self._run_legacy(legacy_until)

    def __getstate__(self) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder:
            self.export(Path(folder, "tms.db"))
            return {**vars(self), "_db": Path(folder, "tms.db").read_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _db=sqlite3.connect(":memory:", isolation_level=None))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "tms.db").write_bytes(state["_db"])
            with fdekit.database(Path(folder, "tms.db")) as saved:
                saved.backup(self._db)

    def close(self) -> None:
        self._db.close()

    def export(self, path: Path) -> None:
        with fdekit.database(path) as copy:
            self._db.backup(copy)

    def run_delivery(self, system: Path, until: date) -> list[Invoice]:
        """Let the delivered job bill each night before a day. It hears no verdict meanwhile."""
        sent = []
        with fdekit.Delivered(system) as job:
            for night in days(self._handover, until):
                self._load(night)
                for line in self._call(job, night):
                    sent.append(self._send(line, night, settled=False))
        return sent

    def _run_legacy(self, until: date) -> None:
        self._db.execute("CREATE TEMP TABLE run AS SELECT '' AS night")
        for script in sorted((HERE / "workspace/system/sql").glob("*.sql")):
            self._db.executescript(script.read_text(encoding="utf-8"))
        for night in days(FIRST_DAY, until):
            self._load(night)
            self._db.execute("UPDATE run SET night = ?", [str(night)])
            query = "SELECT stop_id, amount_usd FROM tonights_invoices ORDER BY stop_id"
            for stop_id, amount in self._db.execute(query).fetchall():
                self._send({"stop_id": stop_id, "amount_usd": amount}, night, settled=True)

    def _load(self, night: date) -> None:
        for stop, left_behind in _feeds(night):
            self._stops[stop.id] = stop
            for loaded_on, table, row in left_behind:
                self._due[max(night, loaded_on)][table].append(row)
        for table, rows in self._due.pop(night, {}).items():
            fdekit.insert(self._db, table, rows)

    def _call(self, job: fdekit.Delivered, night: date) -> list[object]:
        folder = tempfile.mkdtemp()
        try:
            snapshot = Path(folder, "tms.db")
            self.export(snapshot)
            lines, error = job.call("nightly.run", str(snapshot), str(night))
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        if isinstance(lines, list) and len(lines) <= MAX_INVOICES_A_NIGHT:
            return lines
        error = error or f"the result is not a list of at most {MAX_INVOICES_A_NIGHT} invoices"
        self.failures.append(f"{night}: {error}")
        return []

    def _send(self, line: object, night: date, settled: bool) -> Invoice:
        fields = line if isinstance(line, dict) else {}
        stop, amount = self._stops.get(str(fields.get("stop_id"))), fields.get("amount_usd")
        if stop is None or not isinstance(amount, (int, float)) or not 0 < amount <= MAX_USD:
            return Invoice(None, 0, audit.UNREADABLE)
        verdict = audit.verdict(stop, amount, night, stop.id in self._billed)
        self._billed.add(stop.id)
        row = (stop.id, str(night), amount, verdict if settled else "SENT")
        self._db.execute("INSERT INTO invoices VALUES (?, ?, ?, ?)", row)
        return Invoice(stop, amount, verdict)


@cache
@fdekit.per_world
def _feeds(night: date) -> list[tuple[Stop, list[tuple[date, str, Row]]]]:
    return [(stop, list(stop_rows(stop))) for stop in stops_on(night)]


@fdekit.per_world
def _handed_over(day: date) -> Tms:
    return Tms(legacy_until=day)


def replay(ws: Path, first: date, until: date) -> tuple[list[Invoice], list[str]]:
    """The invoices and the failed nights of a delivery that takes over on a day."""
    with closing(_handed_over(first)) as tms:
        return tms.run_delivery(ws / "system", until), tms.failures
