"""Builds the workspace: the old configuration, the documents, and what it has done since August."""

from __future__ import annotations

import math
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import fdekit
import office
from filings import EXPORT_DAY, FIRST_DAY, past_jobs

CASE = Path(__file__).parent
GO_LIVE_MONDAY = date(2027, 3, 1)
RENAMED_ON = -40
UNITS = {
    "zoning": ("ZON", "ZON"),
    "engineering": ("ENG", "PW-DEV"),
    "fire": ("FIRE", "FD-PREV"),
    "building": ("BLD", "BLD"),
}

Row = dict[str, object]


def build(ws: Path) -> None:
    fdekit.copy_tree(CASE / "workspace", ws)
    files = office.open_files(past_jobs(), office.old_rules())
    office.work_through(files)
    files = [file for file in files if file.job.filed < EXPORT_DAY]
    schema = (CASE / "schema.sql").read_text(encoding="utf-8")
    with fdekit.database(ws / "data/permits.db", schema) as db:
        fdekit.insert(db, "applications", map(_application, files))
        fdekit.insert(db, "attachments", _attachments(files))
        fdekit.insert(db, "reviews", _reviews(files))
        fdekit.insert(db, "counter_calls", _calls())


def _on(day: float) -> str | None:
    """The date of a business day, or nothing if the export was taken before it."""
    if day >= EXPORT_DAY:
        return None
    weeks, days = divmod(math.floor(day), 5)
    return str(GO_LIVE_MONDAY + timedelta(7 * weeks + days))


def _application(file: office.File) -> Row:
    closed = _on(file.closed)
    return {
        **file.job.form,
        "staff_kind": file.job.kind if closed else None,
        "filed_on": _on(file.job.filed),
        "complete_on": _on(file.complete),
        "accepted_on": _on(file.accepted),
        "closed_on": closed,
        "status": "open"
        if not closed
        else "expired"
        if file.outcome == office.REFUSED
        else "issued",
    }


def _attachments(files: list[office.File]) -> Iterator[Row]:
    for file in files:
        if file.complete >= EXPORT_DAY:
            continue
        for document in sorted(file.plan.documents):
            added = "with filing" if document in file.brought else "after portal hold"
            yield {"application_id": file.job.form["id"], "document": document, "added": added}


def _reviews(files: list[office.File]) -> Iterator[Row]:
    rng = fdekit.rng("review notes")
    for file in files:
        for visit in file.visits:
            if visit.finished >= EXPORT_DAY:
                continue
            note = "see letter" if visit.outcome != "approved" else None
            if visit.missing and rng.random() < 0.25:
                note = "needs " + visit.missing[0].replace("_", " ")
            elif not note and rng.random() < (0.1 if visit.desk in file.needs else 0.5):
                note = rng.choice(("no comment", "N/C", "nothing for us"))
            yield {
                "application_id": file.job.form["id"],
                "unit": UNITS[visit.desk][visit.finished >= RENAMED_ON],
                "queued_on": _on(visit.queued),
                "reviewed_on": _on(visit.finished),
                "minutes": 5 * round(12 * visit.hours),
                "outcome": visit.outcome,
                "note": note,
            }


def _calls() -> Iterator[Row]:
    rng = fdekit.rng("calls")
    for monday in range(FIRST_DAY, EXPORT_DAY, 5):
        for topic, usual in office.CALLS_A_WEEK.items():
            growth = 1 - 0.7 * monday / FIRST_DAY if topic == "status" else 1
            calls = round(usual * growth * rng.uniform(0.85, 1.15))
            yield {"week_of": _on(monday), "topic": topic, "calls": calls}
