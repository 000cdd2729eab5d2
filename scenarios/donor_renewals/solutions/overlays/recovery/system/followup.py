"""Turns what the feed says, and what it leaves out, into retries, refreshes and card requests."""

from __future__ import annotations

import sqlite3
from datetime import date, timedelta
from typing import Any

import consent
import crm
from rules import RULES

PENSION_BORN_BY = 1960
QUIET_DAYS = 60
GIFTS = "SELECT * FROM gifts JOIN donors USING (donor_id) WHERE "
ASKED_SINCE = "SELECT 1 FROM card_requests WHERE gift_id = ? AND day > ?"

Action = dict[str, Any]


def actions(db: sqlite3.Connection, today: date, feed: crm.Feed) -> list[Action]:
    for diary in ("planned_retries", "card_requests"):
        db.execute(f"CREATE TABLE IF NOT EXISTS {diary} (gift_id TEXT PRIMARY KEY, day TEXT)")
    yesterday = today - timedelta(1)
    codes = {c["gift_id"]: c["code"] for c in feed["charges"] if c["kind"] == "scheduled"}
    dead = []
    fell_due = db.execute(GIFTS + "status = 'active' AND due_day = ?", (yesterday.day,)).fetchall()
    for gift in fell_due:
        gift_id, code = gift["gift_id"], codes.get(gift["gift_id"])
        if code == RULES["dead_code"] or (code is None and _was_dropped(gift, yesterday)):
            dead.append(gift_id)
        elif day := _retry_day(gift, code, today):
            db.execute("REPLACE INTO planned_retries VALUES (?, ?)", (gift_id, str(day)))
    planned = db.execute("SELECT gift_id FROM planned_retries WHERE day = ?", (str(today),))
    retries = [row["gift_id"] for row in planned]
    # A card that arrived on its due day has been charged already.
    renewed = {card["gift_id"] for card in feed["cards"] if card["result"] != "no_match"}
    retries += sorted(renewed - {gift["gift_id"] for gift in fell_due})
    unmatched = [card["gift_id"] for card in feed["cards"] if card["result"] == "no_match"]
    return [
        *({"action": "retry", "gift_id": gift_id} for gift_id in retries),
        *({"action": "refresh", "gift_id": gift_id} for gift_id in dead),
        *_card_requests(db, today, unmatched),
    ]


def _was_dropped(gift: sqlite3.Row, due: date) -> bool:
    """Silence on a card that is in date is a holiday; on one long expired, a closed gift."""
    month, year = map(int, gift["card_expiry"].split("/"))
    months_past = (due.year - 2000 - year) * 12 + due.month - month
    return bool(RULES["watch_for_silence"]) and 1 <= months_past <= 2


def _retry_day(gift: sqlite3.Row, code: str | None, today: date) -> date | None:
    if code == RULES["hold_code"]:
        return today + timedelta(RULES["hold_days"] - 1)
    if code == RULES["funds_code"]:
        payday = RULES["pension_day" if gift["birth_year"] <= PENSION_BORN_BY else "wage_day"]
        return next(day for n in range(32) if (day := today + timedelta(n)).day == payday)
    return today if code == "08" and not RULES["deferred_settles"] else None


def _card_requests(db: sqlite3.Connection, today: date, gift_ids: list[str]) -> list[Action]:
    requests = []
    for gift_id in gift_ids:
        gift = db.execute(GIFTS + "gift_id = ?", (gift_id,)).fetchone()
        asked = db.execute(ASKED_SINCE, (gift_id, str(today - timedelta(QUIET_DAYS)))).fetchone()
        if not asked and consent.allows(db, gift, RULES["bars_requests"]):
            channel = "letter" if gift["source"] in RULES["letter_sources"] else "email"
            db.execute("REPLACE INTO card_requests VALUES (?, ?)", (gift_id, str(today)))
            requests.append({"action": "card_request", "gift_id": gift_id, "channel": channel})
    return requests
