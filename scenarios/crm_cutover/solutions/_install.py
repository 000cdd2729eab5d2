"""Puts a solution into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit
from rules import rules_of


def overlay(name: str) -> None:
    fdekit.copy_tree(Path(__file__).parent / "overlays" / name, sys.argv[1])


def reference(params: Mapping[str, Any], **beliefs: object) -> None:
    """The reference's code, with a variant's rules except where it believes otherwise."""
    overlay("oracle")
    rules = {**rules_of(params)._asdict(), **beliefs}
    fdekit.write_json(Path(sys.argv[1], "system", "config", "rules.json"), rules)
