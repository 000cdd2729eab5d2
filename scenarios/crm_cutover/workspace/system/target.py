"""Writes Meridian's load file."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple

SCHEMA = """
CREATE TABLE people (
  person_id INTEGER PRIMARY KEY, full_name TEXT, email TEXT, account_id TEXT,
  status TEXT CHECK (status IN ('marketable', 'no_marketing', 'restricted'))
);
CREATE TABLE crosswalk (contact_id TEXT PRIMARY KEY, person_id INTEGER REFERENCES people);
CREATE TABLE review_queue (contact_id TEXT PRIMARY KEY);
"""


class Person(NamedTuple):
    contact_ids: list[str]
    full_name: str
    email: str
    account_id: str
    status: str


def write(path: str, people: Iterable[Person], for_review: Iterable[str] = ()) -> None:
    with closing(sqlite3.connect(path)) as db:
        db.executescript(SCHEMA)
        for number, (contact_ids, *details) in enumerate(people, 1):
            db.execute("INSERT INTO people VALUES (?, ?, ?, ?, ?)", (number, *details))
            db.executemany(
                "INSERT INTO crosswalk VALUES (?, ?)", [(c, number) for c in contact_ids]
            )
        db.executemany("INSERT INTO review_queue VALUES (?)", [(c,) for c in for_review])
        db.commit()
