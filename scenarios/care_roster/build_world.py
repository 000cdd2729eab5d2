"""Builds the workspace, with twelve weeks of records from life under the old planner."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import fdekit
from home import LEAVE, WORKSPACE, Duty, home_before
from world import BY_ID, CARERS, DATES, EXPORT_WEEK, PRICES

SCHEMA = Path(__file__).with_name("schema.sql")
REASONS = ("D&V", "d+v", "migraine", "bad back", "child unwell", "unwell", "flu", "", None)


def build(ws: Path) -> None:
    fdekit.copy_tree(WORKSPACE, ws, fdekit.params())
    home = home_before(EXPORT_WEEK, weeks_lived=12)
    rota = (
        {
            "date": DATES[duty.day],
            "shift": duty.shift,
            "carer": duty.carer,
            "published_on": DATES[duty.shown],
            "source": "ring_round" if duty.outcome == "ring_round" else "planner",
        }
        for duty in home.duties
    )
    leave = (
        {"ref": ref, "carer": carer, "week_of": DATES[7 * week], "booked_on": DATES[booked]}
        for ref, carer, week, booked in LEAVE
        if booked <= 7 * EXPORT_WEEK
    )
    spend = (
        {"date": DATES[day], "item": item, "shifts": count, "gbp": count * PRICES[item]}
        for (day, item), count in sorted(home.bought.items())
        if count
    )
    with fdekit.database(ws / "data/thornleigh.db", SCHEMA.read_text(encoding="utf-8")) as db:
        fdekit.insert(db, "carers", ({**c._asdict(), "signed_48h_opt_out": 1} for c in CARERS))
        fdekit.insert(db, "rota", rota)
        fdekit.insert(db, "sick_calls", _sick_book(home.duties))
        fdekit.insert(db, "annual_leave", leave)
        fdekit.insert(db, "cover_spend", spend)
    fdekit.write_json(ws / "data/sample_request.json", home.request(EXPORT_WEEK))


def _sick_book(duties: list[Duty]) -> Iterator[dict[str, object]]:
    """As whoever took the call wrote it down. The reason given says nothing of the cause."""
    draw = fdekit.rng("sick book")
    for duty in duties:
        if duty.outcome == "sick":
            carer = BY_ID[duty.carer]
            for _ in range(2 if draw.random() < 0.06 else 1):
                yield {
                    "date": DATES[duty.day],
                    "shift": duty.shift,
                    "caller": draw.choice((carer.name, carer.first_name, carer.name.lower())),
                    "reason": draw.choice(REASONS),
                }
