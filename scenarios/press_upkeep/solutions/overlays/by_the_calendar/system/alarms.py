"""Ignores the gauges, and renews everything at six months."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Any

SETTINGS = {"key_out_brakes_awaiting_parts": False}


def alarmed(week: dict[str, Any]) -> list[dict[str, Any]]:
    cutoff = (date.fromisoformat(week["date"]) - timedelta(weeks=26)).isoformat()
    old = [component for component in week["components"] if component["fitted_on"] <= cutoff]
    return sorted(old, key=lambda component: component["fitted_on"])
