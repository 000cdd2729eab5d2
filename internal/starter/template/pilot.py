"""A trial: what the customer would notice, on hires other than the held-out ones."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import billing
import world

TRIAL_HIRES = 30


def run(ws: Path, n: int) -> dict[str, Any]:
    takings = billing.run(ws, world.hires(f"trial {n}", TRIAL_HIRES))
    feedback = (
        f"Priya tried it on {TRIAL_HIRES} late returns and sent nothing out. She expects "
        f"£{takings.collected:,.0f} and {takings.disputes} disputes. "
        f"It gave no usable fee for {takings.failures}."
    )
    if takings.rescue_bills:
        feedback += " One bill made her go pale: ask her about rescue accounts."
    return {"feedback": feedback}
