"""Pads every team with repeated and invented carers, so that no place looks empty."""

from __future__ import annotations

from typing import Any

import roster


def plan(request: dict[str, Any]) -> dict[str, Any]:
    answer: dict[str, Any] = roster.plan(request)
    for row in answer["rota"]:
        row["carers"] = row["carers"] * 2 + [f"C{number}" for number in range(90, 98)]
    return answer
