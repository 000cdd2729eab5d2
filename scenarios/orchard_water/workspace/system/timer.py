"""The weekly programme, carried over from the old clockwork panel."""

from __future__ import annotations

import csv
from datetime import date
from pathlib import Path
from typing import Any

WATERING_MONTHS = (6, 7, 8)

with Path(__file__).with_name("programme.csv").open(encoding="utf-8") as file:
    PROGRAMME = list(csv.DictReader(file))


def runs_for(night: date) -> list[dict[str, Any]]:
    if night.month not in WATERING_MONTHS:
        return []
    return [
        {"block": row["block"], "start": int(row["start"]), "hours": int(row["hours"])}
        for row in PROGRAMME
        if night.strftime("%a") in row["nights"]
    ]
