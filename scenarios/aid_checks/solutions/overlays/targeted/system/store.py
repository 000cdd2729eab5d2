"""Reads the aid database."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from pathlib import Path

DATABASE = Path(__file__).resolve().parents[1] / "data/aid.db"


def rows(query: str) -> list[sqlite3.Row]:
    with closing(sqlite3.connect(DATABASE)) as db:
        db.row_factory = sqlite3.Row
        return db.execute(query).fetchall()
