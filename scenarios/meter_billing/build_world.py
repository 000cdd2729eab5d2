"""Builds the workspace: the billing job, its documents and December's extract."""

from pathlib import Path

import fdekit
from households import write_extract
from network import DECEMBER, RULES


def build(ws: Path) -> None:
    fdekit.copy_tree(Path(__file__).with_name("workspace"), ws, RULES)
    write_extract(ws / "data/december.db", DECEMBER)
