"""A trial: the last close of 2025 is run again on a copy, and the auditor counts the misses."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from closes import run_closes
from quarters import HISTORY


def run(ws: Path, n: int) -> dict[str, Any]:
    audited = run_closes(ws, HISTORY[-1:])
    tally = ", ".join(f"{outcome} {count}" for outcome, count in audited.outcomes.items())
    lines = [
        f"Tobias, trial {n}: I ran your close on a copy of the books as they stood before the "
        f"{HISTORY[-1]} run, and our royalty auditor went through the result.",
        f"Statements: {tally}.",
        *(f"The close failed. {failure}" for failure in audited.failures),
    ]
    if audited.altered:
        quarters = ", ".join(sorted(audited.altered))
        lines.append(f"It changed {quarters}, already closed. That must never happen for real.")
    lines.append("She gives counts, not reasons, and nothing that starts in 2026 shows up here.")
    return {"feedback": "\n".join(lines), "stats": dict(audited.outcomes)}
