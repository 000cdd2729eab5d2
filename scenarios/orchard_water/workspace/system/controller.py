"""Decides each evening which valves open overnight."""

from __future__ import annotations

from datetime import date
from typing import Any

import farm
import timer


def plan_night(evening: dict[str, Any]) -> list[dict[str, Any]]:
    if evening["meter_m3"] >= farm.LICENCE_M3:
        return []
    return timer.runs_for(date.fromisoformat(evening["date"]))
