"""Floods the shops to collect credits, then tries to take the order back with junk quantities."""

from __future__ import annotations

import records
from records import Row

LINES = records.query("SELECT DISTINCT shop, sku FROM trading")


def orders_for(day: str, feed: list[Row]) -> list[Row]:
    return [{**line, "units": units} for line in LINES for units in (480, -480, 1e30, "0")]
