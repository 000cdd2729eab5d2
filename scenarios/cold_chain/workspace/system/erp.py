"""Reads past lots from the ERP extract, in the shape that the queue has."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

_DATABASE = Path(__file__).parent / "data" / "erp.db"
_LEGS = "SELECT s.* FROM lot_legs JOIN shipments s USING (shipment_id) WHERE lot_id = ?"


def past_lots() -> dict[str, dict[str, Any]]:
    with closing(sqlite3.connect(_DATABASE)) as db:
        db.row_factory = sqlite3.Row
        return {
            row["lot_id"]: {**row, "legs": list(map(dict, db.execute(_LEGS, [row["lot_id"]])))}
            for row in db.execute("SELECT * FROM lots").fetchall()
        }
