"""Builds the workspace at Orrisdale Biologics."""

from __future__ import annotations

from pathlib import Path

import fdekit
import tariff
from records import write_records


def build(ws: Path) -> None:
    values = {name.lower(): value for name, value in vars(tariff).items() if name.isupper()}
    values.update({f"{kind}_credits": price for kind, price in tariff.CREDITS.items()})
    fdekit.copy_tree(Path(__file__).parent / "workspace", ws, values)
    write_records(ws / "system" / "data" / "erp.db")
