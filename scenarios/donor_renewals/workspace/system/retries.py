"""Which declines get another try. The codes are from docs/coinlatch_guide.md."""

from __future__ import annotations

from typing import Any

SOFT_DECLINES = ("K2", "K5")


def choose(charges: list[dict[str, Any]]) -> list[dict[str, Any]]:
    # Every gift that fails has a line here, and a day is enough for a soft decline to clear.
    return [
        {"action": "retry", "gift_id": line["gift_id"]}
        for line in charges
        if line["kind"] == "scheduled" and line["code"] in SOFT_DECLINES
    ]
