"""Reads the tables, and undoes in memory what a bad load did to them."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from typing import Any

Tables = dict[str, list[dict[str, Any]]]


def read(database: str, fault: str) -> Tables:
    with closing(sqlite3.connect(database)) as db:
        db.row_factory = sqlite3.Row
        names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type='table'")]
        tables = {name: list(map(dict, db.execute(f"SELECT * FROM {name}"))) for name in names}

    def loaded(table: str, load: int) -> list[dict[str, Any]]:
        return [row for row in tables[table] if row["load_id"] == load]

    if fault == "unmapped_parties":
        ours = {party["legacy_no"]: party["party_id"] for party in tables["parties"]}
        for row in loaded("matter_index", 14):
            row["party_id"] = ours.get(row["party_id"])
    elif fault == "swapped_roles":
        for row in loaded("matter_index", 14):
            if row["role"] != "witness":
                row["role"] = "client" if row["role"] == "opponent" else "opponent"
    elif fault == "slid_numbers":
        rows = sorted(loaded("number_index", 17), key=lambda row: row["party_id"])
        numbers = [row["company_no"] for row in rows]
        for row, number in zip(rows, numbers[1:] + numbers[:1]):
            row["company_no"] = number
    elif fault == "inverted_stakes":
        for row in loaded("holdings", 19):
            row["percent"] = 100 - row["percent"]
    elif fault == "scrambled_names":
        indexed = {row["party_id"]: row["search_name"] for row in tables["name_index"]}
        for row in loaded("parties", 15):
            row["name"] = indexed[row["party_id"]]
    return tables
