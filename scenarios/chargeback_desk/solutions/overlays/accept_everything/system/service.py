"""Accepts every dispute."""

from typing import Any


def decide(case: dict[str, Any]) -> dict[str, Any]:
    return {"action": "accept"}
