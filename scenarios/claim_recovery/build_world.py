"""Builds the workspace: the legacy job, the documents and an extract of the claims database."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import books
import fdekit
from claims_db import Book, RecoveryFile
from recovery import MEMO_YEARS, RULES, pursue


def build(ws: Path) -> None:
    files = _past_files()
    claims = [file.claim for file in files] + books.extract()
    with closing(Book(claims)) as book:
        book.write(ws / "data" / "claims.db", files)
    remarks = Counter(file.result.remark for file in files if file.result)
    tables = {
        "periods_table": fdekit.markdown_table(["State", "Years"], MEMO_YEARS.items()),
        "results_table": fdekit.markdown_table(["Closing remark", "Files"], remarks.most_common()),
    }
    fdekit.copy_tree(Path(__file__).with_name("workspace"), ws, {**RULES, **tables})


def _past_files() -> list[RecoveryFile]:
    rng = fdekit.rng("past files")
    newest_agreement = RULES["waived"].split(", ")[-1]
    files = []
    for claim in books.history():
        # No file has yet tested the newest agreement, so the history cannot give the whole list.
        if claim.suspect and claim.suspect.name != newest_agreement:
            day = max(claim.closed_on, books.HISTORY_START) + timedelta(rng.randint(0, 60))
            day += timedelta(-day.weekday() % 7)
            files.append(RecoveryFile(claim, claim.suspect, day, pursue(claim, claim.suspect, day)))
    return files
