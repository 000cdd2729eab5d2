"""What to buy. Lean stores: nothing is ordered until a job needs it."""

from __future__ import annotations

from collections import Counter
from typing import Any


def shortfall(week: dict[str, Any], jobs: list[dict[str, Any]]) -> list[str]:
    wanted = Counter(job["part"] for job in jobs)
    wanted.subtract(week["shelf"])
    wanted.subtract(order["part"] for order in week["open_orders"])
    return list(wanted.elements())
