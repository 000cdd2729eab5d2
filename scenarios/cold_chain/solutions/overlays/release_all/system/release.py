"""Releases every lot unseen."""

from __future__ import annotations

from typing import Any


def run_day(url: str, today: str, queue: list[dict[str, Any]]) -> dict[str, str]:
    return {lot["lot_id"]: "release" for lot in queue}
