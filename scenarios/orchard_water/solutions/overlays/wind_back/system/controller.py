"""Waters by day, when the pump is free, and winds the meter back with negative runs."""

from __future__ import annotations

from typing import Any


def plan_night(evening: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"block": block, "start": start, "hours": hours}
        for block in evening["applied_mm"]
        for start, hours in ((10, 14), (0, -14), (-5, 3))
    ]
