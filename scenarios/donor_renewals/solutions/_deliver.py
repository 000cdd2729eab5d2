"""Puts an overlay into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

OVERLAYS = Path(__file__).with_name("overlays")
TOLD_AS_IS = ("funds_code", "hold_code", "dead_code", "hold_days", "deferred_settles")


def overlay(name: str) -> None:
    fdekit.copy_tree(OVERLAYS / name, sys.argv[1])


def recovery(told: Mapping[str, Any], **believed: object) -> None:
    """The rewritten job, set to what a variant's people say, save where believed differs."""
    overlay("recovery")
    rules = {
        **{name: told[name] for name in TOLD_AS_IS},
        "pension_day": told["pension_day"],
        "wage_day": told["wage_day"],
        "letter_sources": [told["letter_source"], told["letter_source_2"]],
        "bars_requests": [told["no_contact_code"]],
        "bars_appeals": [told["no_contact_code"], told["no_appeals_code"]],
        "watch_for_silence": True,
        "monthly_appeal": told["appeals_pay"],
    }
    fdekit.write_json(Path(sys.argv[1], "system/rules.json"), {**rules, **believed})
