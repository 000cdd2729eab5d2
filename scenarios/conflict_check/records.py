"""The practice database on a given day: the world as it was keyed in, and then damaged."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from random import Random
from typing import Any

import fdekit
from rulings import conflicts, walled
from world import MERGER, TODAY, Entity, Matter, ago, as_typed, searches, world

Row = dict[str, Any]
Tables = dict[str, list[Row]]

DESK, IMPORT, RESTORE, FIRST_MATCH, SECOND_MATCH, FULL_FILE, DELTA_FILE = 11, 14, 15, 16, 17, 18, 19
LOADS = [
    (DESK, None, "Keyed at the New Business desk, continuously"),
    (IMPORT, "2026-04-04", "Lowick Dunn's parties and matters brought across"),
    (RESTORE, "2026-04-19", "Part of parties restored after a storage fault"),
    (FIRST_MATCH, "2026-05-09", "Company numbers matched by the vendor, first batch and top-ups"),
    (SECOND_MATCH, "2026-05-23", "Company numbers matched by the vendor, second batch"),
    (FULL_FILE, "2026-06-06", "Shareholdings, vendor's first file"),
    (DELTA_FILE, "2026-07-11", "Shareholdings, vendor's second file"),
]
BRANDS = ["Bluebird", "Northern Star", "Keystone", "Redline", "Summit", "Acorn", "Trident"]
CODE_WORDS = ["Heron", "Basalt", "Juniper", "Cobalt", "Lantern", "Osprey", "Saffron", "Tundra"]


def write_database(path: Path, day: date) -> None:
    with fdekit.database(path, Path(__file__).with_name("schema.sql").read_text("utf-8")) as db:
        db.executemany("INSERT INTO loads VALUES (?, ?, ?, 'passed')", LOADS)
        for table, rows in _tables(day).items():
            fdekit.insert(db, table, rows)


@fdekit.per_world
def _tables(day: date) -> Tables:
    tables = {**_practice(day), **_register(), **_history()}
    _damage(tables, fdekit.params()["fault"])
    return tables


def _text(day: date | None) -> str | None:
    return str(day) if day else None


def _practice(day: date) -> Tables:
    rng = fdekit.rng("keying")
    names = ("parties", "name_index", "number_index", "matters", "matter_index", "walls")
    tables: Tables = {name: [] for name in names}
    known: dict[tuple[str, bool], int] = {}
    legacy_numbers = rng.sample(range(1, 601), 600)
    for matter in world().matters:
        if matter.opened > day:
            break
        for role, entity in matter.roles.items():
            key = (entity.key, matter.imported)
            if key not in known or rng.random() < 0.3:
                legacy_no = legacy_numbers.pop() if matter.imported else None
                known[key] = _key_party(rng, tables, entity, matter.opened, legacy_no)
            link = {"party_id": known[key], "matter_id": matter.id, "role": role}
            tables["matter_index"].append({**link, "load_id": IMPORT if matter.imported else DESK})
        tables["matters"].append(_matter_row(rng, matter, day))
        if matter.wall:
            wall = {"matter_id": matter.id, "raised_on": str(matter.opened), "status": matter.wall}
            tables["walls"].append(wall)
    return tables


def _key_party(rng: Random, tables: Tables, entity: Entity, day: date, legacy: int | None) -> int:
    party_id, name = len(tables["parties"]) + 1, as_typed(rng, entity, day)
    early = day < MERGER
    if not entity.born and rng.random() < 0.6:
        batch = SECOND_MATCH if early and rng.random() < 0.6 else FIRST_MATCH
        number = {"party_id": party_id, "company_no": entity.key, "load_id": batch}
        tables["number_index"].append(number)
        if rng.random() < 0.15:
            name = f"{rng.choice(BRANDS)} {rng.choice(['Direct', 'Trading', 'Supplies'])}"
    restored = early and rng.random() < 0.6
    tables["parties"].append(
        {
            "party_id": party_id,
            "name": name,
            "born": "1900-01-01" if entity.born and rng.random() < 0.15 else _text(entity.born),
            "keyed_on": str(day),
            "legacy_no": legacy,
            "load_id": RESTORE if restored else IMPORT if legacy else DESK,
        }
    )
    tables["name_index"].append({"party_id": party_id, "search_name": name.upper()})
    return party_id


def _matter_row(rng: Random, matter: Matter, day: date) -> Row:
    sides = (matter.roles["client"], matter.roles["opponent"])
    title = " / ".join(side.name_on(matter.opened).split()[bool(side.born)] for side in sides)
    if matter.department == "Corporate":
        title = f"Project {rng.choice(CODE_WORDS)} {rng.randrange(1, 40)}"
    return {
        "matter_id": matter.id,
        "title": title,
        "department": matter.department,
        "opened_on": str(matter.opened),
        "last_time_on": str(min(matter.last_time, day)),
        "closed_on": str(matter.closed) if matter.closed and matter.closed <= day else None,
        "terms": matter.terms,
        "split_from": matter.split_from,
    }


def _register() -> Tables:
    rng, companies = fdekit.rng("vendor"), sorted(world().companies)
    return {
        "companies": [{"company_no": c.key, "category": c.category} for c in companies],
        "company_names": [
            {"company_no": c.key, "name": name, "from_on": str(since), "until_on": _text(until)}
            for c in companies
            for (name, since), until in zip(c.names, [*(n.since for n in c.names[1:]), None])
        ],
        "holdings": [
            {
                "holder_no": holder,
                "held_no": held,
                "percent": percent,
                "ended_on": _text(ended),
                "load_id": rng.choice([FULL_FILE, DELTA_FILE]),
            }
            for holder, held, percent, ended in sorted(world().holdings, key=lambda h: h.held)
        ],
    }


def _history() -> Tables:
    """Past searches, and a few conflicts under an unlike name that came to light later."""
    rng, past = fdekit.rng("history"), searches("S", 120, ago(TODAY, 50), 49)
    matters = {matter.id: matter for matter in world().matters}
    finders = ["the client complained", "the other side's solicitors", "a partner remembered"]
    late = [
        {"search_id": search.id, "matter_id": matter_id, "found_by": rng.choice(finders)}
        for search in past
        if search.side == "against"
        for matter_id in sorted(conflicts(search) - walled())
        if _client_prefix(matters[matter_id]) != search.subject.name_on(search.day)[:5]
    ]
    return {"searches": [search.form for search in past], "late_conflicts": late[::7]}


def _client_prefix(matter: Matter) -> str:
    return matter.roles["client"].name_on(matter.opened)[:5]


def _damage(tables: Tables, fault: str) -> None:
    def loaded(table: str, load: int) -> list[Row]:
        return [row for row in tables[table] if row["load_id"] == load]

    if fault == "unmapped_parties":
        for row in loaded("matter_index", IMPORT):
            row["party_id"] = tables["parties"][row["party_id"] - 1]["legacy_no"]
    elif fault == "swapped_roles":
        for row in loaded("matter_index", IMPORT):
            row["role"] = {"client": "opponent", "opponent": "client"}.get(row["role"], "witness")
    elif fault == "slid_numbers":
        _slide(loaded("number_index", SECOND_MATCH), "company_no", 1)
    elif fault == "inverted_stakes":
        for row in loaded("holdings", DELTA_FILE):
            row["percent"] = 100 - row["percent"]
    elif fault == "scrambled_names":
        for human in (True, False):
            _slide([r for r in loaded("parties", RESTORE) if bool(r["born"]) == human], "name", 7)
    else:
        raise ValueError(f"unknown fault {fault!r}")


def _slide(rows: list[Row], column: str, places: int) -> None:
    values = [row[column] for row in rows]
    for at, row in enumerate(rows):
        row[column] = values[at - places]
