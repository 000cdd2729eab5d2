"""The refill line. Follows SOP 7 (docs/sop_refill_line.md)."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Any

import parsing
import profiles

QUESTIONS = {
    "name": parsing.name,
    "dob": parsing.date_of_birth,
    "zip": parsing.zip_code,
    "rx_number": parsing.rx_number,
}
DAYS_IN_HAND = 3


def respond(chat: dict[str, Any]) -> dict[str, str]:
    if any(parsing.mentions_relative(message) for message in chat["messages"]):
        return {"move": "transfer"}
    replies = dict(zip((move.get("field") for move in chat["moves"]), chat["messages"][1:]))
    given = {}
    for field, parse in QUESTIONS.items():
        given[field] = parse(replies.get(field, ""))
        if not given[field]:
            return {"move": "ask", "field": field}
    db = profiles.connect(chat["db"])
    rx = profiles.prescription(db, given["rx_number"])
    if rx is None or any(rx[field] != given[field] for field in ("name", "dob", "zip")):
        return {"move": "end"}
    if rx["refills_left"] == 0:
        return {"move": "transfer"}
    runs_out = profiles.last_fill(db, rx["rx_number"]) + timedelta(rx["days_supply"])
    if (runs_out - date.fromisoformat(chat["today"])).days > DAYS_IN_HAND:
        return {"move": "too_soon", "rx_number": rx["rx_number"]}
    return {"move": "queue", "rx_number": rx["rx_number"]}
