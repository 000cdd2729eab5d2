"""A dry run of the delivered system on the last three weeks' notices, reviewed by the desk."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any

import live
import rulings
import world
from rules import WIN_WITH_PROOF


def run(ws: Path, n: int) -> dict[str, Any]:
    trial = live.run(ws, world.TRIAL)
    fates = Counter(handled.fate for handled in trial.handled)
    strong = sum(rulings.win_chance(handled) == WIN_WITH_PROOF for handled in trial.handled)
    exposed = sum(map(rulings.exposes_card, trial.handled))
    lines = [
        f"Dry run {n}: {len(trial.handled)} disputes at threshold {trial.threshold}. "
        "Nothing was sent.",
        f"No usable answer from the service: {fates['no_answer']}.",
        f"Written off: {fates['accepted']} at once, {fates['countersigned']} by countersignature.",
        f"Left the queue unworked: {fates['expired']}.",
        f"Packs that the acquirer's test portal bounced with R41: {fates['late']}.",
        f"Packs that it took: {fates['on_time']}, of which the desk would expect {strong} to win.",
        f"Commission lost to extra declines: ${trial.commission_lost:,.0f}.",
    ]
    if exposed:
        lines.append(f"Halvard's scanner flagged {exposed} packs. He would like a word.")
    return {"feedback": "\n".join(lines), "stats": {"exposed": exposed, **fates}}
