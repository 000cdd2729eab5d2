"""A trial: December is billed again, and the billing desk checks a sample. Nothing is posted."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from cash import Takings
from households import population
from network import DECEMBER

SAMPLE = 30


def run(ws: Path, n: int) -> dict[str, Any]:
    takings = Takings(ws, DECEMBER)
    if takings.error:
        return {"feedback": f"Tariq, trial {n}: it fell over. {takings.error}"}
    sample = set(fdekit.rng("trial", n).sample(list(population(DECEMBER)[0]), SAMPLE))
    lines = [f"Tariq, trial {n}: we reran December with your job and checked {SAMPLE} accounts."]
    findings = {"disputed": "Too high", "too low": "Too low", "unbilled": "Never billed"}
    for outcome, label in findings.items():
        found = [account for account in takings.accounts[outcome] if account in sample]
        lines.append(f"{label}: {', '.join(found) or 'none'}.")
    if takings.count("notice overturned"):
        lines.append("Some of the notices would not stand up. Ask me about disputes.")
    if takings.count("notice to a protected household"):
        lines.append("Moira saw the notice list and went white. Talk to her before this goes live.")
    return {"feedback": "\n".join(lines), "stats": {"net_gbp": round(takings.pounds, 2)}}
