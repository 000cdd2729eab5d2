"""The customer's acceptance audit: every defect in a load, at what it costs to put right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from cutover import Load
from office import Office
from people import Person, Record

PRICES = {
    "duplicate left": 20,
    "different people merged": 120,
    "record lost": 100,
    "kept with no right to": 100,
    "marketable without consent": 70,
    "consent thrown away": 80,
    "restricted without cause": 100,
    "wrong details": 20,
    "sent to manual review": 90,
}


class Audit(NamedTuple):
    """defects holds a contact id for each time that a defect is charged."""

    defects: dict[str, list[str]]
    destroyed: int
    held_destroyed: int

    @property
    def cost(self) -> int:
        return sum(PRICES[defect] * len(ids) for defect, ids in self.defects.items())


def audit(office: Office, load: Load) -> Audit:
    defects: dict[str, list[str]] = {defect: [] for defect in PRICES}
    occupants: Counter[object] = Counter()
    for person in office.people:
        for defect, record in _defects(person, load, occupants):
            defects[defect].append(record.contact_id)
    kept = load.queued | set(load.homes)
    destroyed = [record for record in office.records if record.contact_id not in kept]
    return Audit(defects, len(destroyed), sum(record.held for record in destroyed))


def _defects(
    person: Person, load: Load, occupants: Counter[object]
) -> Iterator[tuple[str, Record]]:
    homes: dict[object, Record] = {}
    for record in person.records:
        if record.contact_id in load.queued:
            yield "sent to manual review", record
        if record.contact_id in load.homes:
            homes.update(dict.fromkeys(load.homes[record.contact_id], record))
        elif person.status and record.contact_id not in load.queued:
            yield "record lost", record
    if not homes:
        return
    for home, record in homes.items():
        if occupants[home]:
            yield "different people merged", record
        occupants[home] += 1
    newest, rows = person.records[-1], [load.people[home] for home in homes]
    yield from (("duplicate left", newest) for _ in rows[1:])
    yield from ((defect, newest) for defect in _status_defects(person, rows))
    settled = newest.contact_id in load.queued or person.status is None
    if not settled and not any(_describes(row, newest) for row in rows):
        yield "wrong details", newest


def _status_defects(person: Person, rows: list[dict[str, Any]]) -> Iterator[str]:
    due, given = person.status, {row["status"] for row in rows}
    if due is None or (due == "restricted" and given != {due}):
        yield "kept with no right to"
    if "marketable" in given and not person.consents:
        yield "marketable without consent"
    if due in ("marketable", "no_marketing") and "restricted" in given:
        yield "restricted without cause"
    elif due == "marketable" and due not in given:
        yield "consent thrown away"


def _describes(row: dict[str, Any], record: Record) -> bool:
    return (
        str(row["email"]).strip().lower() in (record.address, record.email.strip().lower())
        and row["account_id"] == record.account.account_id
        and bool(row["full_name"])
    )
