"""The farm as it really is: blocks, soils, crops and probes."""

from __future__ import annotations

from typing import NamedTuple

import fdekit

ROOT_MM = 600
LOTS = ("K7", "M2")
# Field capacity and wilting point, in per cent water by volume, as the 1998 survey gives them.
SURVEY = {"brickearth": (34.0, 18.0), "greensand": (24.0, 12.0), "clay loam": (38.0, 24.0)}


class Crop(NamedTuple):
    pounds_per_ha: int
    bloom_day: int  # counted from 1 May, in an average spring
    sizing: tuple[int, int]  # days after full bloom; picking ends it


CROPS = {
    "cherry": Crop(42_000, -14, (45, 88)),
    "plum": Crop(24_000, -24, (100, 138)),
    "pear": Crop(26_000, -12, (90, 140)),
    "apple": Crop(30_000, 2, (85, 140)),
}

# Name, crop and soil.
PLANTING = (
    ("Oast", "cherry", "brickearth"),
    ("Church", "apple", "greensand"),
    ("Long Shaw", "apple", "clay loam"),
    ("Pound", "pear", "greensand"),
    ("Kiln", "apple", "brickearth"),
    ("Warren", "plum", "greensand"),
    ("Hopper", "apple", "greensand"),
    ("Glebe", "cherry", "greensand"),
    ("Spinney", "apple", "clay loam"),
    ("Ferry", "pear", "brickearth"),
    ("Dovecote", "apple", "brickearth"),
    ("Sawpit", "apple", "greensand"),
    ("Mill Bank", "cherry", "clay loam"),
    ("Tithe", "apple", "greensand"),
    ("Rookery", "plum", "clay loam"),
    ("Forge", "apple", "clay loam"),
    ("Lambing", "pear", "clay loam"),
    ("Beacon", "apple", "brickearth"),
)


class Probe(NamedTuple):
    id: str
    lot: str
    drift_share: float  # of its lot's average drift; none for a sound probe


class Block(NamedTuple):
    id: str
    name: str
    crop: str
    soil: str
    hectares: float
    flow: int  # cubic metres an hour
    full: float
    holds_mm: float
    for_juice: bool
    probes: tuple[Probe, ...]


def blocks() -> list[Block]:
    rules, rng = fdekit.params(), fdekit.rng("blocks")
    # Every fifth block has one probe of each lot, which is where the drift shows.
    pairs = [(lot, lot) for lot in LOTS * 2] + [LOTS]
    planted = []
    for index, (name, crop, soil) in enumerate(PLANTING):
        block_id, hectares = f"B{index + 1:02}", round(rng.uniform(2.1, 2.9), 1)
        full, wilting = SURVEY[soil]
        shift = rules["survey_error"] if soil == rules["survey_soil"] else 0
        probes = tuple(
            Probe(block_id + side, lot, rng.uniform(0.85, 1.15) * (lot == rules["drift_lot"]))
            for side, lot in zip("ab", pairs[index % len(pairs)])
        )
        planted.append(
            Block(
                id=block_id,
                name=name,
                crop=crop,
                soil=soil,
                hectares=hectares,
                flow=round(hectares * rng.uniform(11, 13)),
                full=full + shift,
                holds_mm=(full - wilting) * ROOT_MM / 100,
                for_juice=block_id in rules["juice_blocks"].split(", "),
                probes=probes,
            )
        )
    return planted
