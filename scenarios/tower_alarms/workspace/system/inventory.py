"""What we know about each site."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

DATABASE = Path(__file__).parent / "data" / "network.db"


def query(sql: str) -> list[dict[str, Any]]:
    with closing(sqlite3.connect(DATABASE)) as db:
        db.row_factory = sqlite3.Row
        return [dict(row) for row in db.execute(sql)]


def load_sites() -> dict[str, dict[str, Any]]:
    rows = query("SELECT * FROM sites LEFT JOIN link_plan USING (site_id)")
    return {row["site_id"]: row for row in rows}
