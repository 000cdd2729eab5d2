"""Builds the workspace: the timer, the documents, and last season as the timer watered it."""

from __future__ import annotations

import csv
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import fdekit
from orchard import CROPS, ROOT_MM, SURVEY, blocks
from season import Season
from summers import draw

HERE = Path(__file__).parent
TIMER_MONTHS = (6, 7, 8)
WORKING_BAR = 3.2
Tables = dict[str, list[dict[str, Any]]]


def build(ws: Path) -> None:
    fdekit.copy_tree(HERE / "workspace", ws, fdekit.params())
    schema = (HERE / "schema.sql").read_text(encoding="utf-8")
    with fdekit.database(ws / "system/orchard.db", schema) as db:
        for table, rows in {**registers(), **last_season()}.items():
            fdekit.insert(db, table, rows)


def registers() -> Tables:
    planted = blocks()
    return {
        "soils": [
            {
                "soil": soil,
                "field_capacity": full,
                "wilting_point": wilting,
                "root_mm": ROOT_MM,
                "surveyed": 1998,
            }
            for soil, (full, wilting) in SURVEY.items()
        ],
        "blocks": [
            {
                "block": block.id,
                "name": block.name,
                "crop": block.crop,
                "soil": block.soil,
                "hectares": block.hectares,
                "flow_m3h": block.flow,
                "gbp_per_ha_2026": CROPS[block.crop].pounds_per_ha,
            }
            for block in planted
        ],
        "probes": [{"probe": p.id, "block": b.id, "lot": p.lot} for b in planted for p in b.probes],
    }


def timer_runs(night: date) -> list[dict[str, Any]]:
    with (HERE / "workspace/system/programme.csv").open(encoding="utf-8") as file:
        return [
            {"block": row["block"], "start": int(row["start"]), "hours": int(row["hours"])}
            for row in csv.DictReader(file)
            if night.month in TIMER_MONTHS and night.strftime("%a") in row["nights"]
        ]


def last_season() -> Tables:
    season, rng = Season(draw("last year", 2026, 70)), fdekit.rng("gauges")
    tables: Tables = defaultdict(list)
    for n, day in enumerate(season.summer.days):
        told = season.pass_day(n)
        on = {"date": told["date"]}
        tables["days"].append({key: told[key] for key in ("date", "rain_mm", "et0_mm", "meter_m3")})
        tables["readings"] += [
            {**on, "probe": p, "water_pct": x} for p, x in told["probes"].items()
        ]
        tables["applied"] += [
            {**on, "block": block, "applied_mm": mm} for block, mm in told["applied_mm"].items()
        ]
        tables["pump_log"] += [
            {
                **on,
                "hour": index,
                "valves": " ".join(hour.valves),
                "drawn_m3": round(hour.drawn_m3 * rng.gauss(1, 0.02), 1),
                "bar": round(WORKING_BAR * hour.pressure + rng.gauss(0, 0.08), 1),
            }
            for index, hour in enumerate(season.water(n, timer_runs(day.date)))
            if hour.valves
        ]
    for name, crop in CROPS.items():
        bloom = date(2026, 5, 1) + timedelta(crop.bloom_day + season.summer.bloom_shift)
        tables["blooms"].append({"crop": name, "full_bloom": bloom.isoformat()})
    tables["packout"] = [
        {"block": block, "undersize_pct": round(100 * harm + rng.uniform(1, 4), 1)}
        for block, harm in season.harm.items()
    ]
    return tables
