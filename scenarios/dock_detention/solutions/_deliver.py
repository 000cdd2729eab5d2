"""Puts an overlay into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

OVERLAYS = Path(__file__).with_name("overlays")

# What only people can correct: no upgrade, no riders, no hold lifted, and the SOP's grace.
UNASKED: dict[str, object] = {
    "upgraded_feed": "",
    "free_rider_account": "",
    "rate_rider_account": "",
    "cap_rider_account": "",
    "lifted_holds": "",
    "grace_minutes": 15,
}


def overlay(name: str, values: Mapping[str, object] | None = None) -> None:
    fdekit.copy_tree(OVERLAYS / name, sys.argv[1], values)


def contract_billing(told: Mapping[str, Any], **believed: object) -> None:
    """The rewritten job, set to what a variant's people say, save where believed differs."""
    derived = {
        "counts_from_gate": told["free_time_from"].startswith("gate-in"),
        "lifted_holds": f"'{told['released_account']}'",
    }
    overlay("contract_billing", {**told, **derived, **believed})
