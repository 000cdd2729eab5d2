"""Reads the bakery database."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

Row = dict[str, Any]
DATABASE = Path(__file__).resolve().parents[1] / "data/bakery.db"


def query(sql: str) -> list[Row]:
    with closing(sqlite3.connect(DATABASE)) as db:
        cursor = db.execute(sql)
        columns = [column[0] for column in cursor.description]
        return [dict(zip(columns, row)) for row in cursor]


def products() -> dict[str, Row]:
    return {row["sku"]: row for row in query("SELECT * FROM products")}


def trading() -> list[Row]:
    return query("SELECT * FROM trading ORDER BY day")
