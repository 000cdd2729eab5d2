"""Puts an overlay, and the settings that it reads, into the workspace named on the command line."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

import fdekit

HERE = Path(__file__).parent
# What the people at Tillmark, or its documents, will tell an engineer who asks.
TOLD = (
    "cutoffs",
    "prior_orders",
    "signature_from",
    "lost_fee",
    "unanswered_fee",
    "authority",
    "minutes_a_day",
)


def overlay(name: str) -> None:
    fdekit.copy_tree(HERE / "overlays" / name, sys.argv[1])


def configure(name: str, settings: object) -> None:
    fdekit.write_json(Path(sys.argv[1], "system", "config", f"{name}.json"), settings)


def reference_desk(variant: dict[str, Any]) -> None:
    overlay("oracle")
    configure("terms", {key: variant[key] for key in TOLD})


def base_variant() -> dict[str, Any]:
    base: dict[str, Any] = json.loads((HERE.parent / "variants.json").read_text("utf-8"))["base"]
    return base
