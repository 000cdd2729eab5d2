"""What the solutions share. A name that starts with _ is not run as a solution."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import fdekit


def tariff(**settings: object) -> None:
    """A solution is a script whose one argument is the workspace."""
    fdekit.write_json(Path(sys.argv[1], "system/config/tariff.json"), settings)


def hire_terms(rules: dict[str, Any]) -> None:
    """Uses only what the people would tell an engineer who asked."""
    fdekit.copy_tree(Path(__file__).parent / "overlays/oracle", sys.argv[1])
    grace = {rules["grace_account"]: rules["grace_days"]}
    tariff(daily_rate=12, shut_day=rules["shut_day"], grace_days=grace)
