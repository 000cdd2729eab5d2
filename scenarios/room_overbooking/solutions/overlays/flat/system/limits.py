"""The same limit every night."""

from __future__ import annotations

from typing import Any

OVERBOOK_PERCENT = int("{{percent}}")


def sell_limit(night: dict[str, Any]) -> int:
    return int(night["rooms"] * (100 + OVERBOOK_PERCENT) // 100)
