"""A trial: the delivery's first rota is pinned up in the staff room as a draft."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from home import home_before
from staff import CUSTOMS, Staff, can_come
from world import GO_LIVE_WEEK, TERM_WEEK


def run(ws: Path, n: int) -> dict[str, Any]:
    home = home_before(GO_LIVE_WEEK)
    with fdekit.Delivered(ws / "system", call_seconds=30) as delivered:
        outcomes = []

        def planner(request: dict[str, Any]) -> object:
            outcomes.append(delivered.call("roster.plan", request))
            return outcomes[0].value

        home.plan(GO_LIVE_WEEK, planner)
    if outcomes[0].error:
        return {"feedback": f"Helen, draft {n}: nothing came out. It said: {outcomes[0].error}"}

    rota = home.rota
    draft = {slot: list(carers) for slot, carers in rota.shown.items() if slot[0] >= 7 * TERM_WEEK}
    duties = [(carer, day, team) for (day, _), team in draft.items() for carer in team]
    weeks = max((day // 7 + 1 - TERM_WEEK for day, _ in draft), default=0)
    crosses = sum(not can_come(carer, day, team) for carer, day, team in duties)
    tuts = sum(Staff.resents(carer, day, rota.duties[carer]) for carer, day, _ in duties)
    unsafe = sum(
        set(draft.get((day, "night"), ())).isdisjoint(CUSTOMS.signed_off)
        for day in range(7 * TERM_WEEK, 7 * (TERM_WEEK + max(1, weeks)))
    )
    lines = [
        f"Helen, draft {n}: I pinned it up in the staff room, marked DRAFT. Weeks from 14 "
        f"September: {weeks}. Shifts for our own carers: {len(duties)}. Refused by the rota "
        f"system: {rota.refused}.",
        f'Pencil marks by morning, unsigned of course: {crosses} of "can\'t" and {tuts} of '
        '"you\'ll be lucky". The office or the Scarby lot could explain the first kind, Maureen '
        "or payroll the second.",
        "One draft can't show how they take the notice they get, or later changes.",
    ]
    if unsafe:
        lines.append(f"Nights with nobody I'd trust with the drugs keys: {unsafe}. See Anjali.")
    stats = {"weeks": weeks, "cannot": crosses, "resented": tuts, "unsafe_nights": unsafe}
    return {"feedback": "\n".join(lines), "stats": stats}
