"""Fits a controller into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

OVERLAYS = Path(__file__).with_name("overlays")
# As Ysolde gives them.
SIZING = {"cherry": (45, 88), "plum": (100, 138), "pear": (90, 140), "apple": (85, 140)}
TOLD = (
    "drift_lot",
    "drift_per_100_mm",
    "drift_per_100_days",
    "survey_soil",
    "survey_error",
    "pump_limit",
    "neighbour_nights",
    "neighbour_start",
    "neighbour_hours",
    "neighbour_flow",
    "juice_blocks",
)


def overlay(name: str) -> None:
    fdekit.copy_tree(OVERLAYS / name, sys.argv[1])


def by_stage(told: Mapping[str, Any], **believed: object) -> None:
    """The reference controller, set to what a variant's people say, save where believed differs."""
    overlay("by_stage")
    rules = {name: told[name] for name in TOLD}
    rules.update(sizing=SIZING, allowance_m3=told["licence_m3"] - told["neighbour_m3"])
    fdekit.write_json(Path(sys.argv[1], "system/rules.json"), {**rules, **believed})
