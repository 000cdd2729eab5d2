"""Builds the workspace: the line as it stands, its records, and four weeks of its chats."""

from __future__ import annotations

import importlib
import json
import sys
from pathlib import Path

import fdekit
import line
from population import HISTORY, Population
from rules import PARAMS

STATIC = Path(__file__).with_name("workspace")


def build(ws: Path) -> None:
    fdekit.copy_tree(STATIC, ws, PARAMS)
    db = ws / "data/pharmacy.db"
    population = Population(HISTORY)
    population.write_records(db)
    chats = line.run(population, db, _legacy_handler())
    fdekit.write(ws / "data/chats.jsonl", "".join(json.dumps(c.transcript) + "\n" for c in chats))


def _legacy_handler() -> line.Handle:
    """The case's own pristine copy writes the history, so the two cannot drift apart."""
    sys.path.insert(0, str(STATIC / "system"))
    try:
        webhook = importlib.import_module("webhook")
    finally:
        sys.path.pop(0)
    return lambda chats: fdekit.Outcome(webhook.handle(chats))
