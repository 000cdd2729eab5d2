"""Puts an overlay into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path

import fdekit

OVERLAYS = Path(__file__).with_name("overlays")


def overlay(name: str, values: Mapping[str, object] | None = None) -> None:
    fdekit.copy_tree(OVERLAYS / name, sys.argv[1], values)


def by_segment(**believed: object) -> None:
    """The rewritten planner, set to what the staff say, save where believed differs."""
    overlay("by_segment", {**fdekit.params(), **believed})
