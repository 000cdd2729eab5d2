"""Runs the delivered migration on a throwaway copy of an office, and reads what it loads."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import fdekit
from office import Office

_STATUSES = ("marketable", "no_marketing", "restricted")


class Load(NamedTuple):
    """A load file. With a failure, it was refused and every record is keyed in by hand."""

    people: dict[object, dict[str, Any]]
    homes: dict[object, set[object]]
    queued: set[object]
    failure: str = ""


def migrate(workspace: Path, office: Office) -> Load:
    with tempfile.TemporaryDirectory() as scratch:
        source, target = Path(scratch, "source.db"), Path(scratch, "target.db")
        office.write(source)
        error = fdekit.run_script(workspace / "system", ["migrate.py", source, target], 60).error
        rows = fdekit.read_rows(
            target,
            "SELECT person_id AS person_id, full_name AS full_name, email AS email,"
            " account_id AS account_id, status AS status FROM people",
        )
        links = fdekit.read_rows(target, "SELECT contact_id AS c, person_id AS p FROM crosswalk")
        queue = fdekit.read_rows(target, "SELECT contact_id AS c FROM review_queue")
    people = {row["person_id"]: row for row in rows}
    known = {record.contact_id for record in office.records}
    homes: dict[object, set[object]] = defaultdict(set)
    for link in links:
        homes[link["c"]].add(link["p"])
    refusals = (
        (error, f"migrate.py failed: {error}"),
        (not rows and not queue, "the load file is empty or unreadable"),
        (len(people) < len(rows), "a person_id occurs twice"),
        (any(row["status"] not in _STATUSES for row in rows), "a status is not one of the three"),
        (set(people) != {link["p"] for link in links}, "people and crosswalk do not match"),
        (set(homes) - known, "crosswalk names a contact that the source does not have"),
    )
    for refused, reason in refusals:
        if refused:
            return Load({}, {}, set(known), reason)
    return Load(people, dict(homes), {row["c"] for row in queue})
