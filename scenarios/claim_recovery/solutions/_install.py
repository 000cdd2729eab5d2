"""Laying an overlay and its rules over the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit

# What the desk guide says. The strict state is in it too, and varies.
YEARS = {"Corvane": 3, "Dunmark": 4, "Essery": 2, "Halsted": 3}
_TOLD_BY_PEOPLE = [
    "reform_state",
    "reform_years",
    "reform_from",
    "notice_days",
    "publicly_owned",
    "ours_first_office",
    "evidence_store",
    "waived",
    "bad_column",
    "files_per_week",
]


def workspace() -> Path:
    return Path(sys.argv[1])


def overlay(name: str) -> None:
    fdekit.copy_tree(Path(__file__).parent / "overlays" / name, workspace())


def reader(answers: Mapping[str, Any]) -> None:
    """Install the note reader with these answers from the people; the rest stay unknown."""
    overlay("reader")
    rules = {key: answers.get(key, "") for key in _TOLD_BY_PEOPLE}
    rules["years"] = answers.get("years", YEARS)
    rules["strict_state"] = answers.get("strict_state", fdekit.params()["strict_state"])
    fdekit.write_json(workspace() / "system" / "config" / "recovery.json", rules)


def by_size(weights: Mapping[str, float]) -> None:
    overlay("by_size")
    fdekit.write_json(workspace() / "system" / "config" / "party_weights.json", weights)
