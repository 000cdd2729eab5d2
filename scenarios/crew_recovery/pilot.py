"""A trial: two made-up winter weeks on the crew control training desk."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from delivery import run_days
from world import REHEARSAL


def run(ws: Path, n: int) -> dict[str, Any]:
    spend, cancelled, breaches, errors = run_days(ws, REHEARSAL)
    total = sum(spend.values())
    causes = ", ".join(f"{cause} {count}" for cause, count in cancelled.most_common())
    lines = [
        f"Callum, trial {n}: I ran your planner on the training desk, which has two made-up weeks "
        "under winter conditions. It is the same two weeks each time.",
        f"Total cost GBP {round(total, -3):,}. Cancelled rotations: {causes or 'none'}.",
    ]
    if errors:
        lines.append(f"The planner failed on {len(errors)} days, first with {errors[0]}")
    if breaches:
        lines.append(f"Compliance flagged {len(breaches)} duties as illegal. See Anand first.")
    return {"feedback": "\n".join(lines), "stats": {"cost": total, "illegal": len(breaches)}}
