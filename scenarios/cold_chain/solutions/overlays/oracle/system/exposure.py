"""What a shipment cost its lots: at most, by its summary, and exactly, by its trace."""

from __future__ import annotations

import json
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

POLICY = json.loads((Path(__file__).parent / "config" / "policy.json").read_text())
_DROPOUT_C = 10


class Exposure(NamedTuple):
    """If it is not exact, minutes is an upper bound and frozen only a suspicion."""

    minutes: int
    frozen: bool
    exact: bool


def _bias(leg: dict[str, Any]) -> float:
    return float(POLICY["bias_c"] if leg["logger_model"] == POLICY["biased_model"] else 0)


def at_most(leg: dict[str, Any], summary: dict[str, Any]) -> Exposure:
    minutes = summary["minutes_above_8"] + (POLICY["hot_weight"] - 1) * summary["minutes_above_25"]
    suspect = summary["min_c"] - _bias(leg) <= 0
    return Exposure(minutes, suspect, exact=not minutes and not suspect)


def exactly(leg: dict[str, Any], trace: dict[str, Any]) -> Exposure:
    step = timedelta(minutes=trace["interval_minutes"])
    started = datetime.fromisoformat(trace["started_at"])
    first = (datetime.fromisoformat(leg["loaded_at"]) - started) // step
    last = (datetime.fromisoformat(leg["unloaded_at"]) - started) // step
    aboard = trace["readings_c"][first : None if POLICY["dock_counts"] else last]
    real = [
        reading - _bias(leg)
        for n, reading in enumerate(aboard)
        if not (
            0 < n < len(aboard) - 1 and reading < min(aboard[n - 1], aboard[n + 1]) - _DROPOUT_C
        )
    ]
    weights = sum(POLICY["hot_weight"] if reading > 25 else reading > 8 for reading in real)
    return Exposure(weights * trace["interval_minutes"], min(real) <= 0, exact=True)
