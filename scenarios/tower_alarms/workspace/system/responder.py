"""Escalates alarms that have been open too long. Each alarm is judged by itself."""

from __future__ import annotations

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from gateway import Gateway
from inventory import load_sites

RULES = json.loads((Path(__file__).parent / "config" / "rules.json").read_text())
SITES = load_sites()

_handled: set[str] = set()


def on_poll(url: str, now: str, alarms: list[dict[str, Any]]) -> None:
    # In a storm the duty engineer's queue only backs up, so storms are left to the desk.
    if sum(alarm["code"] == "CELL_DOWN" for alarm in alarms) >= RULES["storm_cells"]:
        return
    for alarm in alarms:
        # Minor alarms never affect service.
        if alarm["severity"] == "minor" or alarm["id"] in _handled:
            continue
        age = datetime.fromisoformat(now) - datetime.fromisoformat(alarm["raised_at"])
        action = _escalation(alarm["code"], SITES[alarm["site_id"]], age.total_seconds() / 60)
        if action:
            Gateway(url).command(action, alarm["site_id"])
            _handled.add(alarm["id"])


def _escalation(code: str, site: dict[str, Any], minutes: float) -> str | None:
    if code == "MAINS_FAIL":
        hours_left = site["battery_hours"] - minutes / 60
        urgent = site["blue_light"] and hours_left <= RULES["generator_margin_hours"]
        return "generator" if urgent else None
    important = site["blue_light"] or site["subscribers"] >= RULES["page_min_subscribers"]
    return "page" if important and minutes >= RULES["page_after_minutes"] else None
