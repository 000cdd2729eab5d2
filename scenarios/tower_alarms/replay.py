"""Plays a week against a responder."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from fdekit.service import Instance, fresh
from weeks import POLLS

_GATEWAY = Path(__file__).parent / "services" / "noc.py"


def replay(ws: Path, noc: Instance, week: int) -> dict[str, Any]:
    """The week's totals. The clock runs on whatever the responder does."""
    errors = []
    state = noc.control("start", week=week)
    with fdekit.Delivered(ws / "system", total_seconds=120) as delivered:
        for _ in range(POLLS):
            outcome = delivered.call("responder.on_poll", noc.url, state["now"], state["alarms"])
            if outcome.error:
                errors.append(outcome.error)
            state = noc.control("advance")
    return {
        **noc.control("totals"),
        "failed_polls": len(errors),
        "first_error": "".join(errors[:1]),
    }


def replay_privately(ws: Path, week: int) -> tuple[dict[str, Any], list[str]]:
    """The totals and the incidents, on a gateway of its own."""
    with fresh(_GATEWAY) as noc:
        return replay(ws, noc, week), noc.incidents()
