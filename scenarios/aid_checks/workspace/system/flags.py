"""Reasons to verify a file."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

LIMITS = json.loads((Path(__file__).parent / "config/limits.json").read_text(encoding="utf-8"))


def raised(file: dict[str, Any]) -> list[str]:
    checks = {
        "state code": bool(file["state_code"]),
        "large household": file["household_size"] >= LIMITS["large_household"],
        "low income": file["income_source"] == "typed" and file["income"] < LIMITS["low_income"],
    }
    return [name for name, hit in checks.items() if hit]
