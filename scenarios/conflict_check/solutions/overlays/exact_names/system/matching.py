"""Finds the parties with the very same name, give or take punctuation and Ltd."""

from __future__ import annotations

import re
import sqlite3
from functools import cache


def key(name: str) -> str:
    return " ".join(sorted(set(re.findall("[A-Z]+", name.upper())) - {"LTD", "LIMITED", "AND"}))


@cache
def _by_key(db: sqlite3.Connection) -> dict[str, list[int]]:
    parties: dict[str, list[int]] = {}
    for party_id, name in db.execute("SELECT party_id, search_name FROM name_index"):
        parties.setdefault(key(name), []).append(party_id)
    return parties


def candidates(db: sqlite3.Connection, name: str) -> list[int]:
    return _by_key(db).get(key(name), [])
