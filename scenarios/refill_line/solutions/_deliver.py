"""Puts an overlay into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit
from rules import PLANS

# What a cautious engineer would settle for without asking anyone.
CAUTIOUS: dict[str, object] = {
    "proofs": ["street", "rx_number"],
    "consent_code": None,
    "watched": ["gabapentin", "promethazine", "cyclobenzaprine", "quetiapine", "bupropion"],
    "vacation_plans": [],
    "phone_only_clinic": None,
}


def overlay(name: str) -> None:
    fdekit.copy_tree(Path(__file__).with_name("overlays") / name, sys.argv[1])


def everywhere(percent: int) -> dict[str, list[int]]:
    return {name: [percent, percent] for name in PLANS.values()}


def dialogue(told: Mapping[str, Any], **believed: object) -> None:
    """The rewritten handler, set to what a variant's people say, save where believed differs."""
    policy = {
        "proofs": ["caller_id"] * told["caller_id_counts"] + ["street", "rx_number"],
        "percent": {name: [told[f"{k}_2026"], told[f"{k}_2027"]] for k, name in PLANS.items()},
        "watched": told["watched"].split(" and "),
        "vacation_plans": told["vacation_plans"].split(" and "),
        **{key: told[key] for key in ("consent_code", "clock_column", "phone_only_clinic")},
    }
    overlay("dialogue")
    fdekit.write_json(Path(sys.argv[1], "system/policy.json"), {**policy, **believed})
