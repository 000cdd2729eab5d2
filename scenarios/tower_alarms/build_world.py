"""Builds the workspace at Fellside Mobile."""

from __future__ import annotations

from pathlib import Path

import fdekit
from network import build_network
from records import write_records
from simulation import CREDIT_PER_SUBSCRIBER_HOUR, GENERATORS, PRICES


def build(ws: Path) -> None:
    values = {
        **{f"{action}_price": price for action, price in PRICES.items()},
        "credit": f"{CREDIT_PER_SUBSCRIBER_HOUR:.2f}",
        "generators": GENERATORS,
    }
    fdekit.copy_tree(Path(__file__).parent / "workspace", ws, values)
    write_records(ws / "system" / "data" / "network.db", build_network())
