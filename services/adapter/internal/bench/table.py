"""Print a page of a table as JSON. Arguments: the database, the table, an offset and a size."""

from __future__ import annotations

import json
import sqlite3
import sys
from urllib.parse import quote

LONGEST_VALUE = 500


def shown(value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, bytes):
        return f"<{len(value)} bytes>"
    text = str(value)
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "…"


def page(path: str, name: str, offset: int, size: int) -> dict[str, object]:
    database = sqlite3.connect(f"file:{quote(path)}?mode=ro", uri=True)
    database.text_factory = lambda raw: raw.decode(errors="replace")
    listing = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY name"
    tables = [table for (table,) in database.execute(listing) if not table.startswith("sqlite_")]
    if not tables:
        sys.exit("it has no tables")
    name = name or tables[0]
    if name not in tables:
        sys.exit(f"it has no table {name!r}")
    quoted = '"' + name.replace('"', '""') + '"'
    rows = database.execute(f"SELECT * FROM {quoted} LIMIT ? OFFSET ?", (size, offset))
    return {
        "tables": tables,
        "name": name,
        "columns": [column[0] for column in rows.description],
        "rows": [[shown(value) for value in row] for row in rows],
        "offset": offset,
        "total": database.execute(f"SELECT count(*) FROM {quoted}").fetchone()[0],
    }


try:
    print(json.dumps(page(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))))
except sqlite3.Error as fault:
    sys.exit(str(fault))
