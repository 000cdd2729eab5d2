"""Puts an overlay into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

AS_TOLD = [
    "shares_by_receipt",
    "heads_bind",
    "streams_per_unit",
    "crossed_form",
    "settled_through",
    "floor_pct",
    "floor_from",
    "forgiven_form",
    "forgiven_in",
]


def overlay(name: str) -> None:
    fdekit.copy_tree(Path(__file__).with_name("overlays") / name, sys.argv[1])


def dated_terms(told: Mapping[str, Any], **believed: object) -> None:
    """The rewritten run, set to what a variant's people say, save where believed differs."""
    overlay("dated_terms")
    policy = {key: told[key] for key in AS_TOLD}
    policy.update(correcting_sources=[told["correcting_source"]], counted_streams=["Tidewave"])
    fdekit.write_json(Path(sys.argv[1], "system/policy.json"), {**policy, **believed})
