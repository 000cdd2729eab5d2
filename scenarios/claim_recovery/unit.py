"""The recovery unit's Monday: run the delivered job, and open files from the top of its list."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import fdekit
from claims_db import Book, RecoveryFile
from parties import PARTIES
from recovery import RULES

_PARTIES = {party.party_id: party for party in PARTIES}


def weekly_job(ws: Path) -> fdekit.Delivered:
    # The limits leave room for a delivery that spends its whole gateway allowance.
    return fdekit.Delivered(ws / "system", call_seconds=480, total_seconds=540)


def open_files(
    job: fdekit.Delivered, book: Book, earlier: Sequence[RecoveryFile], today: date
) -> tuple[list[RecoveryFile], str]:
    """The files opened today, and what went wrong with the job if anything did."""
    closed = [claim for claim in book.claims if claim.closed_on <= today]
    folder = Path(tempfile.mkdtemp())
    try:
        book.write(folder / "claims.db", earlier, today)
        rows, error = job.call("weekly.worklist", str(folder / "claims.db"), str(today))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    if not isinstance(rows, list):
        return [], error or "weekly.worklist did not return a list"

    taken = {file.claim.claim_id for file in earlier}
    waiting = {claim.claim_id: claim for claim in closed if claim.claim_id not in taken}
    opened: list[RecoveryFile] = []
    for row in rows:
        if len(opened) == RULES["files_per_week"]:
            break
        if isinstance(row, dict):
            claim_id, party = str(row.get("claim_id")), _PARTIES.get(str(row.get("party_id")))
            if party and claim_id in waiting:
                opened.append(RecoveryFile(waiting.pop(claim_id), party, today))
    return opened, ""
