"""Puts a solution into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

_TOLD = ("budget_hours", "hot_weight", "dock_counts", "biased_model", "bias_c", "bulk_size")


def overlay(name: str) -> None:
    fdekit.copy_tree(Path(__file__).parent / "overlays" / name, sys.argv[1])


def budget_agent(rules: Mapping[str, Any], key: str = "", **beliefs: object) -> None:
    """The reference's code, on these rules and the issued key except where told otherwise."""
    overlay("oracle")
    config = Path(sys.argv[1], "system", "config")
    fdekit.write_json(config / "policy.json", {**{name: rules[name] for name in _TOLD}, **beliefs})
    key = key or fdekit.params()["release_key"]
    fdekit.write(config / "portal_keys.ini", f"[lot_release]\nkey = {key}\n")
