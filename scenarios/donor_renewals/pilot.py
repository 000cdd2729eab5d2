"""A trial: two made-up months in the processor's test account. No donor is reached."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from production import run_job
from world import TRIAL


def run(ws: Path, n: int) -> dict[str, Any]:
    season, failures = run_job(ws, TRIAL)
    counts, wronged = season.processor.counts, len(season.outreach.wronged)
    lines = [
        f"Ignatius, trial {n}: I ran the job over two made-up months in Coinlatch's test account.",
        f"Retries: {counts['retries']}, of which {counts['recovered']} were paid "
        f"and {counts['penalties']} drew a penalty.",
        f"Card requests: {counts['card_requests']}. Appeals: {counts['appeals']}. "
        "Nothing was sent, so I can't tell you how people would take them.",
    ]
    if wronged:
        lines.append(f"Donor care checked the list: {wronged} on it had asked us not to write.")
    if counts["unreadable"]:
        lines.append(f"{counts['unreadable']} actions could not be read, and were skipped.")
    if failures:
        lines.append(f"The job failed on {len(failures)} mornings, first on {failures[0]}")
    stats = {key: counts[key] for key in ("retries", "recovered", "penalties")}
    return {"feedback": "\n".join(lines), "stats": {**stats, "opted_out": wronged}}
