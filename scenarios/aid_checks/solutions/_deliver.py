"""Puts a service into the workspace named on the command line."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fdekit
from college import DOCUMENTS, HOUSEHOLD, RESIDENCY, STATE_CODES, TRANSCRIPT

NO_RULES = {"state_codes": {}, "partners": [], "carried": [], "cutoff_days": 0}
EVERY_CODE = dict.fromkeys(STATE_CODES, DOCUMENTS)


def overlay(name: str) -> None:
    fdekit.copy_tree(Path(__file__).with_name("overlays") / name, sys.argv[1])


def targeted(**rules: object) -> None:
    """The service that asks where last year's study says it pays, within the rules given."""
    overlay("targeted")
    fdekit.write_json(Path(sys.argv[1], "system/config/rules.json"), {**NO_RULES, **rules})


def as_told(told: Mapping[str, Any]) -> None:
    """The targeted service, with all that a variant's people say."""
    means, handover = [TRANSCRIPT, HOUSEHOLD], told["handover_day"]
    partners = [
        {"name": told["vouches_all"], "documents": DOCUMENTS},
        {"name": told["vouches_residency"], "documents": [RESIDENCY]},
        {"name": told["vouches_means"], "documents": means, "until": handover},
        {"name": told["successor"], "documents": means, "from": handover},
    ]
    codes = {told[f"code_for_{document}"]: [document] for document in DOCUMENTS}
    targeted(
        state_codes={code: documents for code, documents in codes.items() if code},
        partners=[deal for deal in partners if deal["name"]],
        carried=told["carried"],
        cutoff_days=told["cutoff_days"],
    )
