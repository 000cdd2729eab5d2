"""Runs a delivered job through a period, on a copy of the CRM that is never read back."""

from __future__ import annotations

import tempfile
from datetime import date
from pathlib import Path

import fdekit
from history import history
from processor import Feed
from season import Season
from world import Period


def run_job(ws: Path, period: Period) -> tuple[Season, list[str]]:
    """The period as it turned out, and an error for each morning on which the job failed."""
    past = history()
    season = Season(past.gifts, period, past.preferences)
    failures: list[str] = []
    with tempfile.TemporaryDirectory() as scratch, fdekit.Delivered(ws / "system") as system:
        database = Path(scratch, "crm.db")
        database.write_bytes(past.database)

        def job(today: date, feed: Feed) -> object:
            actions, error = system.call("morning.run", str(database), str(today), feed)
            if error:
                failures.append(f"{today}: {error[-300:]}")
                return []
            return actions

        season.play(job)
    return season, failures
