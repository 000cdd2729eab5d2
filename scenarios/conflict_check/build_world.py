"""Builds the workspace: the search, the documents and today's copy of the database."""

from __future__ import annotations

from pathlib import Path

import fdekit
from records import write_database
from world import TODAY


def build(ws: Path) -> None:
    fdekit.copy_tree(Path(__file__).with_name("workspace"), ws)
    write_database(ws / "data/practice.db", TODAY)
