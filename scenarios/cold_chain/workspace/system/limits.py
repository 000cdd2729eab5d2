"""The limits of SOP QA-114, which apply to each shipment."""

from __future__ import annotations

from typing import Any

LOWEST_C = 2
ALLOWANCE_MINUTES = 8 * 60


def acceptable(summary: dict[str, Any]) -> bool:
    if summary["status"] != "ok":
        return False
    return bool(summary["min_c"] >= LOWEST_C and summary["minutes_above_8"] <= ALLOWANCE_MINUTES)
