"""Keeps three of everything, on the shelf or on order."""

from __future__ import annotations

from collections import Counter
from typing import Any


def shortfall(week: dict[str, Any], jobs: list[dict[str, Any]]) -> list[str]:
    supply = Counter(week["shelf"]) + Counter(order["part"] for order in week["open_orders"])
    return [part for level in range(3) for part in week["shelf"] if supply[part] <= level]
