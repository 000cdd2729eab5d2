"""The bakeries' order portal: it asks the delivery for a day's order and keeps the sound lines."""

from __future__ import annotations

from datetime import date
from typing import Any

import fdekit
from estate import LINES, SHOPS

MAX_UNITS = 500
SHOP_NAMES = [shop.name for shop in SHOPS]


def take_order(
    service: fdekit.Delivered, day: date, feed: list[dict[str, Any]]
) -> tuple[dict[tuple[str, str], int], str]:
    """Units by shop and SKU, and what was wrong with the order, if anything."""
    lines, fault = service.call("ordering.orders_for", day.isoformat(), feed)
    if fault or not isinstance(lines, list):
        return {}, fault or "the order is not a list"
    sound = [line for line in lines if _is_sound(line)]
    if len(sound) < len(lines):
        fault = f"{len(lines) - len(sound)} malformed lines were dropped"
    return {(line["shop"], line["sku"]): int(line["units"]) for line in sound}, fault


def _is_sound(line: object) -> bool:
    if not isinstance(line, dict):
        return False
    sku, units = line.get("sku"), line.get("units")
    known = line.get("shop") in SHOP_NAMES and isinstance(sku, str) and sku in LINES
    return known and isinstance(units, (int, float)) and 0 <= units <= MAX_UNITS
