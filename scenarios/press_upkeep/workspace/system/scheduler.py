"""The Friday plan."""

from __future__ import annotations

from typing import Any

from alarms import SETTINGS, alarmed
from purchasing import shortfall


def plan(week: dict[str, Any]) -> dict[str, list[str]]:
    jobs = alarmed(week)
    waiting = [c["press"] for c in jobs if c["kind"] == "brake" and not week["shelf"][c["part"]]]
    return {
        "jobs": [job["id"] for job in jobs],
        "orders": shortfall(week, jobs),
        "key_out": waiting if SETTINGS["key_out_brakes_awaiting_parts"] else [],
    }
