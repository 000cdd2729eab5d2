"""Whom to relocate first, as in the walk procedure."""

from __future__ import annotations

from typing import Any


def walk_list(night: dict[str, Any]) -> list[str]:
    movable = [b for b in night["arrivals"] if b["rate_code"] != "CREW" and b["room_type"] != "ACC"]
    return [b["id"] for b in sorted(movable, key=lambda b: b["rate"])]
