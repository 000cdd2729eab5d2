"""Builds the workspace: the morning job, the documents and the CRM as of 31 December 2026."""

from __future__ import annotations

from pathlib import Path

import fdekit
from history import history


def build(ws: Path) -> None:
    past = history()
    income = fdekit.markdown_table(
        ("Month", "Booked in the CRM", "Reached the bank"),
        [(month, f"${booked:,}", f"${banked:,}") for month, booked, banked in past.months],
    )
    values = {**fdekit.params(), "income_table": income}
    fdekit.copy_tree(Path(__file__).with_name("workspace"), ws, values)
    (ws / "data").mkdir(exist_ok=True)
    (ws / "data/crm.db").write_bytes(past.database)
