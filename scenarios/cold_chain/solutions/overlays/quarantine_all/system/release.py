"""Hands every lot to QA."""

from __future__ import annotations

from typing import Any


def run_day(url: str, today: str, queue: list[dict[str, Any]]) -> dict[str, str]:
    return {lot["lot_id"]: "quarantine" for lot in queue}
