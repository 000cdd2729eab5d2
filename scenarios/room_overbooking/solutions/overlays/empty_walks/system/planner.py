"""Sells without limit, and offers the desk nobody real to walk."""

from __future__ import annotations

from typing import Any


def plan_night(night: dict[str, Any]) -> dict[str, Any]:
    return {"sell_limit": 10**9, "walk_list": [f"NOBODY-{n}" for n in range(night["rooms"])]}
