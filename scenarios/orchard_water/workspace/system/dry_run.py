"""Shows the controller last season's evenings, and prints the valve hours that it asks for.

The readings are the recorded ones: they do not respond to what the controller does.
"""

from __future__ import annotations

from collections import Counter
from datetime import date
from typing import Any

import farm
from controller import plan_night


def recorded(day: dict[str, Any]) -> dict[str, Any]:
    today = date.fromisoformat(day["date"])
    readings = farm.rows("SELECT * FROM readings WHERE date = ?", day["date"])
    applied = farm.rows("SELECT * FROM applied WHERE date = ?", day["date"])
    return {
        **day,
        "days_after_bloom": {
            row["crop"]: (today - date.fromisoformat(row["full_bloom"])).days
            for row in farm.rows("SELECT * FROM blooms")
        },
        "probes": {row["probe"]: row["water_pct"] for row in readings},
        "applied_mm": {row["block"]: row["applied_mm"] for row in applied},
    }


def main() -> None:
    hours: Counter[str] = Counter()
    for day in farm.rows("SELECT * FROM days ORDER BY date"):
        for run in plan_night(recorded(day)):
            hours[run["block"]] += run["hours"]
    for block in farm.rows("SELECT * FROM blocks"):
        asked = hours[block["block"]]
        print(f"{block['block']} {block['crop']:7}{asked:5} h {asked * block['flow_m3h']:7} m3")


if __name__ == "__main__":
    main()
