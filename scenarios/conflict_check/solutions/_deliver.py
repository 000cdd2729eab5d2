"""Puts an overlay into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path

import fdekit

# What the office manual and the old code say, with every table taken on trust.
AS_WRITTEN: dict[str, object] = {
    "fault": "",
    "control_percent": 50,
    "passive_holder": "",
    "lookback_months": 36,
    "idle_months": 1200,
    "entity_only_terms": "",
    "refer": "Corporate",
}


def overlay(name: str, values: Mapping[str, object] | None = None) -> None:
    fdekit.copy_tree(Path(__file__).with_name("overlays") / name, sys.argv[1], values)


def group_search(rules: Mapping[str, object], **believed: object) -> None:
    overlay("group_search", {"refer": "walled", **rules, **believed})
