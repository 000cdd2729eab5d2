"""Puts an overlay into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

OVERLAYS = Path(__file__).with_name("overlays")
OUTLOOK = (
    "slow_",
    "build_",
    "closed_",
    "converted_",
    "retest_",
    "hold_",
    "brake_",
    "launch_",
    "plate_",
)


def overlay(name: str) -> None:
    fdekit.copy_tree(OVERLAYS / name, sys.argv[1])


def set_ceiling(pounds: int) -> None:
    fdekit.write_json(Path(sys.argv[1], "system/config/stores.json"), {"ceiling_gbp": pounds})


def forward_plan(told: Mapping[str, Any]) -> None:
    """The rewritten scheduler, set to what it has been told."""
    overlay("forward_plan")
    outlook = {key: value for key, value in told.items() if key.startswith(OUTLOOK)}
    fdekit.write_json(Path(sys.argv[1], "system/config/outlook.json"), outlook)
    set_ceiling(told["signed_ceiling"])
