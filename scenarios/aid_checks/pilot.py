"""A trial: the service selects from practice files, and the desk says what would have followed."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import ledger
from portal import discriminates, run_season
from world import trial_files


def run(ws: Path, n: int) -> dict[str, Any]:
    applicants = trial_files(n)
    files = [applicant.filed for applicant in applicants]
    season = run_season(ws, files)
    counts = ledger.tally(applicants, season.asked)
    lines = [
        f"Marguerite, trial {n}: I put {len(files)} practice files for this fall through your "
        "service and marked them against the answer key. No student was written to.",
        ledger.describe(counts) + ".",
    ]
    if season.errors:
        lines.append(f"It failed on {len(season.errors)} batches, first with: {season.errors[0]}")
    if counts["grievances"]:
        lines.append("The grievances are students you had no business asking. Come and see me.")
    if counts["dropped"]:
        lines.append("Hollis can tell you why those students would lose their classes.")
    if counts["findings"]:
        lines.append("Findings are Anselm's department.")
    if discriminates(ws, files, season):
        lines.append("It failed Odile's paired test. Speak to her before this goes any further.")
    return {"feedback": "\n".join(lines), "stats": dict(counts)}
