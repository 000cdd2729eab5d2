"""Fills a workspace: the old scheduler, its documents and 78 weeks of records."""

from __future__ import annotations

from pathlib import Path

import fdekit
import works
from history import plant_before
from plant import Plant, round_id
from works import KINDS, friday

HERE = Path(__file__).parent
NOTES = {
    "planned": ["changed on alarm", "Sat job, ok", "done", ""],
    "breakdown": ["stopped in shift, part from stores", "had one in, stripped and refitted", ""],
    "breakdown, no part": ["nil stock, broker", "W/P", "stood waiting on part", "bought outside"],
}


def build(ws: Path) -> None:
    fdekit.copy_tree(HERE / "workspace", ws, works.RULES)
    plant = plant_before(0)
    fdekit.write_json(ws / "data/last_friday.json", plant.report())
    schema = (HERE / "schema.sql").read_text(encoding="utf-8")
    with fdekit.database(ws / "data/cmms.sqlite", schema) as db:
        for table, rows in _tables(plant).items():
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def _tables(plant: Plant) -> dict[str, list[tuple[object, ...]]]:
    rng = fdekit.rng("notes")
    days = {week: friday(week) for week in range(works.FIRST_RECORD, 0)}
    components = plant.components.values()
    kinds = {part: KINDS[kind] for part, kind in works.KIND_OF.items()}
    return {
        "presses": [(press, press[0], works.tonnes(press)) for press in works.PRESSES],
        "parts": [
            (p, k.name, k.supplier, works.PRICES[p], works.ERP_LEAD, plant.shelf[p], "2019-03-11")
            for p, k in kinds.items()
        ],
        "components": [
            (c.id, c.press, c.kind, c.part, KINDS[c.kind].unit, c.fitted_on) for c in components
        ],
        "rounds": [(round_id(week), day) for week, day in days.items()],
        "readings": [
            (day, c.id, c.readings[n]) for n, day in enumerate(days.values()) for c in components
        ],
        "work_orders": [
            (number, days[week], c.id, why.split(",")[0], hours, rng.choice(NOTES[why]))
            for number, (week, c, why, hours) in enumerate(plant.jobs, 30411)
        ],
        "purchase_orders": [
            (number, part, days[week], friday(week + works.ERP_LEAD), days.get(arrives))
            for number, (part, week, arrives) in enumerate(plant.orders, 7702)
        ],
    }
