"""The workspace: the old statement run, the documents, and the books as closed for 2025."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

import books
import fdekit
from quarters import HISTORY


def build(ws: Path) -> None:
    fdekit.copy_tree(Path(__file__).with_name("workspace"), ws)
    with closing(books.open_books(HISTORY)) as db:
        books.save(db, ws / "data/royalties.db")
