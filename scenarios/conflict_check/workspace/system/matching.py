"""Finds the parties that a name might be."""

from __future__ import annotations

import re
import sqlite3
from functools import cache

# Was 12. Shortened after the insurers found names missed through typing slips.
PREFIX_LENGTH = 8


def key(name: str) -> str:
    return re.sub("[^A-Z]", "", name.upper().split(" ")[0])[:PREFIX_LENGTH]


@cache
def _by_key(db: sqlite3.Connection) -> dict[str, list[int]]:
    parties: dict[str, list[int]] = {}
    for party_id, name in db.execute("SELECT party_id, search_name FROM name_index"):
        parties.setdefault(key(name), []).append(party_id)
    return parties


def candidates(db: sqlite3.Connection, name: str) -> list[int]:
    return _by_key(db).get(key(name), [])
