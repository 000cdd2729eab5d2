"""Puts a solution into the workspace named on the command line."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

_HERE = Path(__file__).parent
# What the people tell: first the rules that change from variant to variant, then the rest.
_TOLD = (
    "trusted_table",
    "sleeper_code",
    "weak_battery",
    "freeze_lead_hours",
    "frozen_actions",
    "emergency_tenant",
)
_CONSTANT = {"fade_db": 10, "dish_db": 33, "weak_hours": 2}


def overlay(name: str) -> None:
    fdekit.copy_tree(_HERE / "overlays" / name, sys.argv[1])


def root_cause_responder(rules: Mapping[str, Any], **beliefs: object) -> None:
    """The reference's code, holding a variant's rules except where it believes otherwise."""
    overlay("oracle")
    policy = {**_CONSTANT, **{key: rules[key] for key in _TOLD}, **beliefs}
    fdekit.write_json(Path(sys.argv[1], "system", "config", "policy.json"), policy)


def base_rules() -> dict[str, Any]:
    return dict(json.loads((_HERE.parent / "variants.json").read_text(encoding="utf-8"))["base"])
