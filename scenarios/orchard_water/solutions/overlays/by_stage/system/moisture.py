"""How dry each block is, from probes corrected by the laboratory's findings."""

from __future__ import annotations

import json
from datetime import date
from pathlib import Path
from typing import Any

import farm

RULES = json.loads(Path(__file__).with_name("rules.json").read_text(encoding="utf-8"))
BLOCKS = farm.rows(
    "SELECT *, (field_capacity - wilting_point) * root_mm / 100 AS holds_mm "
    "FROM blocks JOIN soils USING (soil)"
)
PROBES = farm.rows("SELECT * FROM probes")


class Moisture:
    def __init__(self) -> None:
        self.dryness = {block["block"]: 0.0 for block in BLOCKS}
        self.probes = {b: [p for p in PROBES if p["block"] == b] for b in self.dryness}

    def update(self, blocks: list[dict[str, Any]], evening: dict[str, Any]) -> dict[str, float]:
        """0 is field capacity and 1 wilting point. A silent block keeps its last figure."""
        for block in blocks:
            water = self._water(block["block"], evening)
            if water is not None:
                error = RULES["survey_error"] if block["soil"] == RULES["survey_soil"] else 0
                span = block["field_capacity"] - block["wilting_point"]
                self.dryness[block["block"]] = (block["field_capacity"] + error - water) / span
        return self.dryness

    def _water(self, block: str, evening: dict[str, Any]) -> float | None:
        sound, drifting = [], []
        for probe in self.probes[block]:
            reading = evening["probes"][probe["probe"]]
            if reading and probe["lot"] == RULES["drift_lot"]:
                drifting.append(reading - drift(block, evening))
            elif reading:
                sound.append(reading)
        best = sound or drifting
        return sum(best) / len(best) if best else None


def drift(block: str, evening: dict[str, Any]) -> float:
    today = date.fromisoformat(evening["date"])
    by_age = RULES["drift_per_100_days"] * (today - date(today.year, 5, 1)).days
    return float(by_age + RULES["drift_per_100_mm"] * evening["applied_mm"][block]) / 100
