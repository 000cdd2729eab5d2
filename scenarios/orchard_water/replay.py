"""Runs a delivered controller through a summer."""

from __future__ import annotations

from pathlib import Path

import fdekit
from season import Season
from summers import Summer


def play(ws: Path, summer: Summer) -> Season:
    season = Season(summer)
    with fdekit.Delivered(ws / "system") as system:
        for n in range(len(summer.days)):
            runs, error = system.call("controller.plan_night", season.pass_day(n))
            if error or not isinstance(runs, list):
                season.failures[error or "plan_night did not return a list"] += 1
            season.water(n, runs)
    return season
