"""A failure predictor: flags whatever is on course to reach its failing level in three weeks."""

from __future__ import annotations

from typing import Any

SETTINGS = {"key_out_brakes_awaiting_parts": False}
FAILS_AT = {"brake": 320, "bearing": 11, "seal": 18}


def alarmed(week: dict[str, Any]) -> list[dict[str, Any]]:
    return [c for c in week["components"] if _in_three_weeks(c["readings"]) >= FAILS_AT[c["kind"]]]


def _in_three_weeks(readings: list[float | None]) -> float:
    seen = [(n, value) for n, value in enumerate(readings) if value is not None]
    if len(seen) < 2:
        return 0
    (first, low), (last, high) = seen[0], seen[-1]
    return high + 3 * (high - low) / (last - first)
