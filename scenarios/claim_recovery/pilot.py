"""A desk check: the recovery unit reads the top of the list that the job makes from the extract."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Any

import books
import unit
from claims_db import Book
from recovery import pursue


def run(ws: Path, n: int) -> dict[str, Any]:
    with unit.weekly_job(ws) as job, closing(Book(books.extract())) as book:
        files, error = unit.open_files(job, book, [], books.GO_LIVE)
    if not files:
        reason = error or "no row had both a claim_id and a party_id that we know"
        return {"feedback": f"Lyle: I had nothing to check ({reason})."}
    lines = [f"Lyle, desk check {n}: here is how I'd expect these to close if we opened them."]
    for claim, party, day, _ in files:
        result = pursue(claim, party, day)
        net = result.recovered - result.cost
        lines.append(f"{claim.claim_id} against {party.name}: {result.remark} (net USD {net:,})")
    return {"feedback": "\n".join(lines)}
