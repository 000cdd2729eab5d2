"""A trial: the filings on record, replayed under the draft configuration."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any

import office
from filings import EXPORT_DAY, past_jobs
from workspace.system.engine import DESKS, ConfigError


def run(ws: Path, n: int) -> dict[str, Any]:
    try:
        rules = office.rules_in(ws)
    except ConfigError as fault:
        return {"feedback": f"Lupe, trial {n}: Lintel's test site would not load it. {fault}"}
    files = office.open_files((job for job in past_jobs() if job.filed < EXPORT_DAY), rules)
    office.work_through(files)
    days = office.mean_days(files)
    missed = Counter(desk for file in files for desk in file.missed_desks)
    lines = [
        f"Lupe, trial {n}: I replayed the {len(files)} filings since August on Lintel's test site, "
        "and the desks looked over what they were not sent. Legal has not seen it.",
        f"Scorecard: {days:.1f} days. Refused by the backstop: "
        f"{sum(file.outcome == office.REFUSED for file in files)}.",
    ]
    for desk in DESKS:
        visits = [visit for file in files for visit in file.visits if visit.desk == desk]
        wait = sum(visit.started - visit.queued for visit in visits) / max(1, len(visits))
        lines.append(
            f"{desk}: {len(visits)} reviews, mean wait {wait:.1f} days, "
            f"{sum(bool(visit.missing) for visit in visits)} sent back incomplete, "
            f"{missed[desk]} permits that it should have seen and did not."
        )
    return {"feedback": "\n".join(lines), "stats": {"days": round(days, 2)}}
