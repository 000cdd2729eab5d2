"""An estate as the property system holds it: abstracts, scans, the ledger and price indices."""

from __future__ import annotations

import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import fdekit
from drafting import Drafter, Paper
from entitlement import billed
from quarters import GO_LIVE, first_day
from world import Lease, index_series, leases

SCHEMA = Path(__file__).with_name("schema.sql")


@fdekit.per_world
def extracts(estate: str, quarters: Sequence[int]) -> list[bytes]:
    """The database before each quarter's run. Only the index figures differ between them."""
    series, files = index_series(), []
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "estate.db")
        with fdekit.database(path, SCHEMA.read_text(encoding="utf-8")) as db:
            _fill(db, estate)
            for quarter in quarters:
                published = (
                    (name, f"{month // 12}-{month % 12 + 1:02}", value)
                    for name, values in series.items()
                    for month, value in values.items()
                    if month <= quarter * 3 - 2
                )
                db.executemany("INSERT OR IGNORE INTO price_index VALUES (?, ?, ?)", published)
                db.commit()
                files.append(path.read_bytes())
    return files


def _fill(db: sqlite3.Connection, estate: str) -> None:
    rng = fdekit.rng("files", estate)
    scans = []
    for lease in leases(estate):
        drafter = Drafter(lease, rng)
        papers = list(drafter.papers())
        for paper in papers:
            kind = paper.kind if rng.random() < 0.85 else "misc"
            scans.append((lease.id, kind, paper.sleeve or None, drafter.scan(paper)))
        db.execute("INSERT INTO leases VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", _abstract(lease))
        db.executemany("INSERT INTO ledger VALUES (?, ?, ?, ?)", _postings(lease, papers))
    rng.shuffle(scans)
    db.executemany("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", scans)


def _abstract(lease: Lease) -> tuple[object, ...]:
    concession = lease.concession
    return (
        lease.id,
        lease.premises,
        lease.tenant,
        lease.flag or None,
        str(first_day(lease.begins)),
        lease.rent,
        lease.keyed_percent,
        concession.percent if concession else None,
        str(first_day(concession.begins)) if concession else None,
    )


def _postings(lease: Lease, papers: list[Paper]) -> Iterator[tuple[str, str, str, float]]:
    for quarter in range(lease.begins, GO_LIVE):
        day = str(first_day(quarter))
        yield lease.id, day, "RENT", billed(lease, quarter)
        if quarter % 4 == 1:
            yield lease.id, day, "SERVICE", lease.rent // 12
    dates = sorted({paper.dated for paper in papers if paper.kind == "deed"})
    for deed, dated in zip(lease.deeds, dates):
        if deed.fee_charged:
            yield lease.id, str(dated), "LEGAL", 650
