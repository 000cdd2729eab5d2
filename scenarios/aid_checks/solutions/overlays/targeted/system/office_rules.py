"""The office's rules, as config/rules.json records them."""

from __future__ import annotations

import json
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from store import rows

RULES = json.loads((Path(__file__).parent / "config/rules.json").read_text(encoding="utf-8"))
DUE = {session: date.fromisoformat(day) for session, day in rows("SELECT * FROM sessions")}
CLOSED = {date.fromisoformat(row["day"]) for row in rows("SELECT day FROM closures")}
RECEIVED = {
    tuple(row)
    for row in rows(
        "SELECT student_id, document FROM requests JOIN applications USING (application_id)"
        " WHERE status = 'received'"
    )
}


def _first_late_day(due: date) -> str:
    day, open_days = due + timedelta(days=1), 0
    while open_days < RULES["cutoff_days"]:
        day -= timedelta(days=1)
        open_days += day.weekday() < 5 and day not in CLOSED
    return day.isoformat()


FIRST_LATE_DAY = {session: _first_late_day(due) for session, due in DUE.items()}


def required(file: dict[str, Any]) -> list[str]:
    return list(RULES["state_codes"].get(file["state_code"], []))


def too_late(file: dict[str, Any]) -> bool:
    return bool(file["received_on"] >= FIRST_LATE_DAY[file["session"]])


def settled(file: dict[str, Any]) -> set[str]:
    """Documents that a partner vouches for, or that are still good from last year."""
    documents = {name for name in RULES["carried"] if (file["student_id"], name) in RECEIVED}
    for deal in RULES["partners"]:
        in_force = deal.get("from", "") <= file["received_on"] < deal.get("until", "9999")
        if in_force and deal["name"].lower() == file["referred_by"].strip().lower():
            documents.update(deal["documents"])
    return documents
