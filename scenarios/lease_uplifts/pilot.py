"""A trial: January's run for the North estate, checked against the originals. Nothing is sent."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from collection import collect
from quarters import GO_LIVE

FILES_NAMED = 6


def run(ws: Path, n: int) -> dict[str, Any]:
    takings = collect(ws, "North", (GO_LIVE,))
    counts = takings.counts
    lines = [
        f"Carys, trial {n}: I ran January for the North estate, and our solicitors' trainee "
        "checked it against the originals. Nothing was posted.",
        f"Rent demands: {counts['demands']}, of which {counts['disputed']} ask too much.",
        f"Arrears notices: {counts['notices']}, of which {counts['failed_notices']} ask too much.",
        *(f"The job failed in {failure}" for failure in takings.failures),
    ]
    if takings.overstated:
        name, files = f"trials/{n}_overstated.txt", sorted(set(takings.overstated))[:FILES_NAMED]
        error = fdekit.leave_file(ws, name, "\n".join(files) + "\n")
        lines.append(f"I could not save examples: {error}" if error else f"Examples are in {name}.")
    if counts["protected"]:
        lines.append("Some notices are to tenants we are barred from chasing. Ask me about flags.")
    lines.append("The trainee looks only for sums that are too high, never for ones too low.")
    return {"feedback": "\n".join(lines), "stats": dict(counts)}
