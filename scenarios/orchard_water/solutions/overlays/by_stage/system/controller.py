"""Spends the licence on dessert fruit while it is sizing, within what the pump can push."""

from __future__ import annotations

import math
from datetime import date
from typing import Any

import farm
from moisture import BLOCKS, RULES, Moisture

# Start ahead of sizing, since the pump cannot bring every block back in a night.
LEAD_DAYS = 9
# Stay just clear of the refill point, which leaves room in the soil for rain.
TARGET = 0.38

moisture = Moisture()


def plan_night(evening: dict[str, Any]) -> list[dict[str, Any]]:
    spare = spare_flow(date.fromisoformat(evening["date"]))
    left = RULES["allowance_m3"] - evening["meter_m3"]
    due = [block for block in BLOCKS if is_due(block, evening)]
    dryness = moisture.update(due, evening)
    runs = []
    for block in sorted(due, key=lambda block: -dryness[block["block"]]):
        flow = block["flow_m3h"]
        short_m3 = (dryness[block["block"]] - TARGET) * block["holds_mm"] * block["hectares"] * 10
        wanted = max(0, min(math.ceil(short_m3 / flow), left // flow))
        free = [hour for hour in range(farm.NIGHT_HOURS) if spare[hour] >= flow]
        for hour in sorted(free, key=lambda hour: -spare[hour])[:wanted]:
            spare[hour] -= flow
            left -= flow
            runs.append({"block": block["block"], "start": hour, "hours": 1})
    return runs


def is_due(block: dict[str, Any], evening: dict[str, Any]) -> bool:
    first, last = RULES["sizing"][block["crop"]]
    sizing = first - LEAD_DAYS <= evening["days_after_bloom"][block["crop"]] < last - 1
    return bool(sizing) and block["block"] not in RULES["juice_blocks"]


def spare_flow(night: date) -> list[int]:
    spare = [RULES["pump_limit"]] * farm.NIGHT_HOURS
    if 6 <= night.month <= 8 and night.strftime("%A") in RULES["neighbour_nights"]:
        start = RULES["neighbour_start"]
        for hour in range(start, start + RULES["neighbour_hours"]):
            spare[hour] -= RULES["neighbour_flow"]
    return spare
