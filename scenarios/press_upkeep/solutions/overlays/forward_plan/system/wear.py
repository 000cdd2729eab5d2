"""How long a component has left. Readings rise with the square of wear, as the history shows."""

from __future__ import annotations

from datetime import date
from typing import Any

from outlook import TOLD, in_old_units

NEW_AND_WORN = {"brake": (180, 320), "bearing": (2, 11), "seal": (3, 18)}
USUAL_LIFE = 45


def _wear(kind: str, value: float) -> float:
    new, worn = NEW_AND_WORN[kind]
    return float(max(0, (value - new) / (worn - new)) ** 0.5)


def weeks_left(component: dict[str, Any], days: list[str]) -> float:
    kind, fitted = component["kind"], component["fitted_on"]
    today = date.fromisoformat(days[-1])
    age = (today - date.fromisoformat(fitted)).days // 7
    rates = [
        _wear(kind, in_old_units(component["press"], kind, day, value)) / (age - back)
        for back, (day, value) in enumerate(zip(days[:-6:-1], component["readings"][::-1]))
        if value is not None and age - back > 10
    ]
    rate = max(sorted(rates)[len(rates) // 2], 0.01) if len(rates) > 2 else 1 / USUAL_LIFE
    left = 1 / rate - age
    if kind == "brake":
        until_change = (date.fromisoformat(TOLD["brake_from"]) - today).days / 7
        return min(left, max(until_change, _wear(kind, TOLD["brake_limit"]) / rate - age))
    return left
