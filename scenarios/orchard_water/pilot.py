"""A trial: one made-up summer on the agronomist's model of the farm."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from orchard import CROPS
from replay import play
from summers import draw

DROUGHT_FROM = 65


def run(ws: Path, n: int) -> dict[str, Any]:
    # Every trial meets the same weather, so that two of them can be compared.
    season = play(ws, draw("trial", 2027, DROUGHT_FROM))
    lost = {
        crop: sum(season.fruit_lost(block) for block in season.blocks if block.crop == crop)
        for crop in CROPS
    }
    lines = [
        f"Ysolde, trial {n}: I ran your controller through a dry summer on my model of the farm, "
        "with this year's arrangements.",
        f"Lost fruit and pumping together: GBP {season.cost:,.0f}.",
        "Fruit lost: " + ", ".join(f"{crop} GBP {lost[crop]:,.0f}" for crop in CROPS) + ".",
        f"Farm meter at the end: {season.meter:,.0f} m3.",
        f"Hours of watering at low pressure: {season.low_pressure_hours}.",
        *(f"It failed on {count} nights: {why}" for why, count in season.failures.most_common(3)),
        "My model knows nothing of the licence. Check the volume with Winifred.",
    ]
    stats = {"cost": round(season.cost), "meter_m3": round(season.meter)}
    return {"feedback": "\n".join(lines), "stats": stats}
