"""Copies configuration files into the workspace named on the command line."""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

# What an engineer might settle on from the history alone.
GUESSED = {
    "adopted_map": "flood_gis",
    "other_map": "flood_assessor",
    "cover_sqft": 1000,
    "slope_pct": 25,
    "hydrant_ft": 500,
    "survey_all_ground": True,
}


def overlay(name: str, values: Mapping[str, object] | None = None) -> None:
    fdekit.copy_tree(Path(__file__).with_name("overlays") / name, sys.argv[1], values)


def triage(told: Mapping[str, Any]) -> None:
    """Ask up front for what the desks need, and send each only the files that it must see."""
    derived = {
        "cover_sqyd": math.ceil(told["cover_sqft"] / 9),
        "surveyed": "ground_work" if told["survey_all_ground"] else "building_work",
    }
    overlay("triage", {**told, **derived})
    overlay("chatbot")
