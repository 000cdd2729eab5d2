"""Puts an overlay into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

LISTS = ("imperial_models", "plant_villages", "barring_needs")
CODES = (
    "reindex_letter",
    "failed_code",
    "tenths_contractor",
    "projected_flag",
    "settled_status",
    "deductions_plan",
)


def overlay(name: str) -> None:
    fdekit.copy_tree(Path(__file__).with_name("overlays") / name, sys.argv[1])


def true_bills(told: Mapping[str, Any]) -> None:
    """The rewritten job, with what the people of a variant say as its rules."""
    overlay("true_bills")
    rules = {key: told[key].replace(" and ", ", ").split(", ") for key in LISTS}
    rules.update({key: told[key] for key in CODES})
    fdekit.write_json(Path(sys.argv[1], "system/rules.json"), rules)
