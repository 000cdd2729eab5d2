"""Covers nothing, so nothing can knock on."""

from __future__ import annotations

from typing import Any


def plan(snapshot: dict[str, Any]) -> dict[str, None]:
    return {r["id"]: None for r in snapshot["today"] if not r["captain"]}
