"""Puts an overlay into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

OVERLAYS = Path(__file__).with_name("overlays")
RULE_NAMES = (
    "escrow_sleeve",
    "index_series",
    "index_lag",
    "survives_in_group",
    "survives_outside_group",
    "lookback",
    "protected_flag",
)


def overlay(name: str) -> None:
    fdekit.copy_tree(OVERLAYS / name, sys.argv[1])


def read_the_deeds(told: Mapping[str, Any], **believed: object) -> None:
    """The rewritten job, set to what a variant's people say, save where believed differs."""
    overlay("read_the_deeds")
    rules = {name: told[name] for name in RULE_NAMES}
    rules["completed_sleeves"] = [told["completed_sleeve"]]
    fdekit.write_json(Path(sys.argv[1], "system/rules.json"), {**rules, **believed})
