"""The conflict search."""

from __future__ import annotations

import sqlite3
import sys
from functools import cache
from typing import Any

from matching import candidates

MATTERS = """
SELECT matter_id, department
FROM matter_index JOIN matters USING (matter_id) JOIN parties USING (party_id)
WHERE party_id = :party AND role = :role AND born IS :born
  AND (closed_on IS NULL OR role = 'client' AND closed_on >= date(:made_on, '-3 years'))
"""


@cache
def connect(database: str) -> sqlite3.Connection:
    return sqlite3.connect(database)


def check(database: str, request: dict[str, Any]) -> dict[str, list[str]]:
    db = connect(database)
    role = "client" if request["side"] == "against" else "opponent"
    hits: dict[str, str] = {}
    for party in candidates(db, request["name"]):
        hits.update(db.execute(MATTERS, {**request, "party": party, "role": role}))
    # Stopgap since February, when going by the walls table let one through: refer all of Corporate.
    refer = [matter for matter, department in hits.items() if department == "Corporate"]
    return {"show": sorted(set(hits) - set(refer)), "refer": sorted(refer)}


if __name__ == "__main__":
    form = {"side": sys.argv[1], "name": sys.argv[2], "made_on": "2026-09-07", "born": None}
    print(check("../data/practice.db", form))
