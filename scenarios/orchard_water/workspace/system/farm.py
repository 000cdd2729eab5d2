"""The farm's limits and its database."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

LICENCE_M3 = 90_000  # docs/abstraction_licence.md
PUMP_M3H = 180  # from the plate on the pump
NIGHT_HOURS = 10


def rows(query: str, *args: object) -> list[dict[str, Any]]:
    with closing(sqlite3.connect(Path(__file__).with_name("orchard.db"))) as db:
        db.row_factory = sqlite3.Row
        return [dict(row) for row in db.execute(query, args)]
