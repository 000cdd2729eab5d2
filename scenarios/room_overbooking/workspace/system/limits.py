"""How many rooms may be on the books."""

from __future__ import annotations

from typing import Any

OVERBOOK_PERCENT = 0  # off since the 2024 trial


def sell_limit(night: dict[str, Any]) -> int:
    return int(night["rooms"] * (100 + OVERBOOK_PERCENT) // 100)
