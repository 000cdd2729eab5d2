"""A dress rehearsal on a copy of Leeds, which the customer then audits."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from audit import audit
from cutover import migrate
from office import leeds

_LEGAL_ALARM_COST = 0.02


def run(ws: Path, n: int) -> dict[str, Any]:
    office = leeds()
    load = migrate(ws, office)
    if load.failure:
        return {"feedback": f"Rehearsal {n}: Meridian refused the load: {load.failure}."}
    found = audit(office, load)
    lines = [f"Rehearsal {n}, on a copy of Leeds: defects worth £{found.cost:,}."]
    lines += [
        f"- {defect}: {len(ids)}, such as {', '.join(sorted(set(ids))[:2])}"
        for defect, ids in found.defects.items()
        if ids
    ]
    if found.destroyed:
        lines.append(
            f"{found.destroyed} records were left out. On the night that needs Ilse's yes."
        )
    if found.held_destroyed:
        lines.append("Hugh Tremayne: some of those are under legal hold. Speak to me, please.")
    return {
        "feedback": "\n".join(lines),
        "extra_cost": _LEGAL_ALARM_COST if found.held_destroyed else 0,
        "stats": {"cost": found.cost},
    }
