"""All that chance decides in a season, drawn before the controller has any say."""

from __future__ import annotations

import math
from datetime import date, timedelta
from typing import NamedTuple

import fdekit
from orchard import blocks

NIGHTS = 153
# Each scored summer has its drought at another time: the day on which it begins.
SCORED = (("June drought", 35), ("August drought", 80))
DROUGHT_DAYS = 35


class Day(NamedTuple):
    date: date
    rain_mm: float
    et0_mm: float
    noise: dict[str, float]
    faults: dict[str, float | None]  # what a probe sends in place of its reading


class Summer(NamedTuple):
    name: str
    bloom_shift: int
    thirst: dict[str, float]  # the crop that a block carries changes how much it drinks
    days: list[Day]


@fdekit.per_world
def scored() -> list[Summer]:
    return [draw(name, 2027, drought) for name, drought in SCORED]


def draw(name: str, year: int, drought: int) -> Summer:
    rng, planted = fdekit.rng("summer", name), blocks()
    probes = [probe.id for block in planted for probe in block.probes]
    # Weather varies in its timing far more than in its total, so one licence suits every seed.
    showers = [
        rng.expovariate(1) if rng.random() < 0.22 and not 0 <= n - drought < DROUGHT_DAYS else 0
        for n in range(NIGHTS)
    ]
    scale = rng.uniform(135, 155) / sum(showers)
    days = []
    for n, shower in enumerate(showers):
        sun = 2.2 + 2.0 * math.sin(math.pi * (n + 15) / 170)
        days.append(
            Day(
                date=date(year, 5, 1) + timedelta(n),
                rain_mm=round(shower * scale, 1),
                et0_mm=round(sun * rng.uniform(0.8, 1.2) * (0.7 if shower else 1), 1),
                noise={probe: rng.gauss(0, 0.3) for probe in probes},
                faults={p: rng.choice((None, None, 0.0)) for p in probes if rng.random() < 0.03},
            )
        )
    thirst = {block.id: rng.uniform(0.75, 1.2) for block in planted}
    return Summer(name, rng.randint(-6, 6), thirst, days)
