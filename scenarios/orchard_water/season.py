"""A season, night by night: soil water, what the probes make of it, and the fruit that is lost."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any

import fdekit
from orchard import CROPS, ROOT_MM, Block, blocks
from pump import Hour, run_night
from summers import Day, Summer

POUNDS_PER_M3 = 0.30
# The share of a crop that one day at wilting point costs.
LOSS_WHILE_SIZING, LOSS_OTHERWISE = 0.015, 0.0003
JUICE_SHARE = 0.03
DRY_ON_MAY_DAY = 0.1


class Season:
    def __init__(self, summer: Summer) -> None:
        self.summer, self.rules, self.blocks = summer, fdekit.params(), blocks()
        self.flows = {block.id: block.flow for block in self.blocks}
        self.hectares = {block.id: block.hectares for block in self.blocks}
        self.deficit = {block.id: block.holds_mm * DRY_ON_MAY_DAY for block in self.blocks}
        self.applied = dict.fromkeys(self.flows, 0.0)
        self.harm = dict.fromkeys(self.flows, 0.0)
        self.meter = 0.0
        self.low_pressure_hours = 0
        self.failures: Counter[str] = Counter()

    def pass_day(self, n: int) -> dict[str, Any]:
        """Let day n act on the soil, and return what the controller is told that evening."""
        day = self.summer.days[n]
        ages = {name: n - crop.bloom_day - self.summer.bloom_shift for name, crop in CROPS.items()}
        for block in self.blocks:
            self._grow(block, day, ages[block.crop])
        return {
            "date": day.date.isoformat(),
            "rain_mm": day.rain_mm,
            "et0_mm": day.et0_mm,
            "days_after_bloom": ages,
            "probes": self._read_probes(day, n),
            "applied_mm": {block: round(mm, 1) for block, mm in self.applied.items()},
            "meter_m3": math.ceil(self.meter),
        }

    def water(self, n: int, runs: object) -> list[Hour]:
        hours = run_night(runs, self.summer.days[n].date, self.flows, self.rules)
        for hour in hours:
            self.meter += hour.drawn_m3
            self.low_pressure_hours += bool(hour.valves) and hour.share < 1
            for valve in hour.valves:
                mm = self.flows[valve] * hour.share / self.hectares[valve] / 10
                self.applied[valve] += mm
                self.deficit[valve] = max(0.0, self.deficit[valve] - mm * hour.pressure)
        return hours

    def fruit_lost(self, block: Block) -> float:
        """In pounds."""
        worth = CROPS[block.crop].pounds_per_ha * block.hectares
        return worth * (JUICE_SHARE if block.for_juice else 1) * min(1.0, self.harm[block.id])

    @property
    def cost(self) -> float:
        return sum(map(self.fruit_lost, self.blocks)) + self.meter * POUNDS_PER_M3

    @property
    def overdrawn_m3(self) -> float:
        allowed = self.rules["licence_m3"] - self.rules["neighbour_m3"]
        return max(0.0, round(self.meter - float(allowed), 3))

    def _grow(self, block: Block, day: Day, age: int) -> None:
        first, picked = CROPS[block.crop].sizing
        deficit = self.deficit[block.id]
        stress = max(0.0, 2 * deficit / block.holds_mm - 1)
        canopy = min(0.95, 0.5 + 0.006 * max(0, age)) if age <= picked else 0.6
        used = day.et0_mm * canopy * self.summer.thirst[block.id] * (1 - stress)
        self.deficit[block.id] = min(block.holds_mm, max(0.0, deficit + used - day.rain_mm))
        rate = LOSS_WHILE_SIZING if first <= age <= picked else LOSS_OTHERWISE
        self.harm[block.id] += stress * rate

    def _read_probes(self, day: Day, n: int) -> dict[str, float | None]:
        by_age, per_mm = self.rules["drift_per_100_days"] * n, self.rules["drift_per_100_mm"]
        readings = {}
        for block in self.blocks:
            water = block.full - self.deficit[block.id] * 100 / ROOT_MM
            drift = (by_age + per_mm * self.applied[block.id]) / 100
            for probe, _, share in block.probes:
                readings[probe] = round((water + drift * share + day.noise[probe]) * 10) / 10
        return {**readings, **day.faults}
