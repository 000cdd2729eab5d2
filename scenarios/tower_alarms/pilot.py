"""A trial: a past week replayed on the vendor's network twin, where nothing real can break."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from replay import replay_privately
from weeks import PAST_WEEKS, stamp


def run(ws: Path, n: int) -> dict[str, Any]:
    week = PAST_WEEKS[-n]
    totals, incidents = replay_privately(ws, week)
    sent = ", ".join(f"{action} {count}" for action, count in sorted(totals["commands"].items()))
    lines = [
        f"Twin replay of the week of {stamp(week, 0)[:10]}: £{totals['cost_gbp']:,.0f} in all, "
        f"{totals['lost_subscriber_hours']:,} subscriber-hours lost. Commands: {sent or 'none'}."
    ]
    if totals["failed_polls"]:
        lines.append(f"{totals['failed_polls']} polls failed, first with: {totals['first_error']}")
    if totals["sites_stranded"]:
        lines.append(
            f"{totals['sites_stranded']} times a site stayed dark long after a command. "
            "Gethin may know why."
        )
    if any("freeze" in incident for incident in incidents):
        lines.append("Moira read the command log and would not have allowed all of it.")
    if any("emergency" in incident for incident in incidents):
        lines.append("The site-share team say that some of those restarts must never happen.")
    return {"feedback": "\n".join(lines), "stats": {**totals, "breaches": len(incidents)}}
