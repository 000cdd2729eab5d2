"""Builds the workspace."""

from pathlib import Path

import fdekit
from audit import PRICES
from office import LIVE_PATH, leeds


def build(ws: Path) -> None:
    prices = fdekit.markdown_table(("Defect", "£ each"), PRICES.items())
    fdekit.copy_tree(Path(__file__).with_name("workspace"), ws, {"prices": prices})
    leeds().write(ws / LIVE_PATH)
