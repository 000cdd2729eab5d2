"""Builds the workspace: the billing job, the documents and the North estate's database."""

from __future__ import annotations

from pathlib import Path

import fdekit
from extract import extracts
from quarters import GO_LIVE


def build(ws: Path) -> None:
    fdekit.copy_tree(Path(__file__).with_name("workspace"), ws, fdekit.params())
    (ws / "data").mkdir(exist_ok=True)
    (ws / "data/north.db").write_bytes(extracts("North", (GO_LIVE,))[0])
