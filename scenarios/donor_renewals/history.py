"""The second half of 2026 under the old job, and the CRM's database at the end of it."""

from __future__ import annotations

import tempfile
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import fdekit
from processor import Feed
from season import Season
from world import HISTORY, Gift, Preference, draw_gifts

SCHEMA = Path(__file__).with_name("schema.sql")
RETRIED_BY_OLD_JOB = ("K2", "K5")


class History(NamedTuple):
    gifts: list[Gift]
    preferences: list[Preference]
    database: bytes
    # Month, income that the CRM booked, income that reached the bank.
    months: list[tuple[str, int, int]]


@fdekit.per_world
def history() -> History:
    season = Season(draw_gifts(), HISTORY, [])
    charges: list[dict[str, Any]] = []
    booked = dict.fromkeys(range(HISTORY.first.month, HISTORY.last.month + 1), 0)

    def old_job(today: date, feed: Feed) -> object:
        charges.extend(feed["charges"])
        if today.day == 1:
            booked[today.month] = sum(
                gift.amount for gift in season.gifts.values() if gift.ended != "cancelled"
            )
        return [
            {"action": "retry", "gift_id": line["gift_id"]}
            for line in feed["charges"]
            if line["kind"] == "scheduled" and line["code"] in RETRIED_BY_OLD_JOB
        ]

    season.play(old_job)
    banked = season.processor.banked
    months = [
        (f"2026-{month:02}", total, round(sum(v for d, v in banked.items() if d.month == month)))
        for month, total in booked.items()
    ]
    gifts = list(season.gifts.values())
    return History(gifts, season.preferences, _database(season, charges), months)


def _database(season: Season, charges: list[dict[str, Any]]) -> bytes:
    gifts = season.gifts.values()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "crm.db")
        with fdekit.database(path, SCHEMA.read_text(encoding="utf-8")) as db:
            db.executemany(
                "INSERT INTO donors VALUES (?, ?, ?, ?, ?, ?)",
                [(g.donor_id, g.name, g.email, g.born, g.source, g.flagged) for g in gifts],
            )
            db.executemany("INSERT INTO gifts VALUES (?, ?, ?, ?, ?, ?)", map(_gift_row, gifts))
            fdekit.insert(db, "charges", charges)
            db.executemany(
                "INSERT INTO preferences VALUES (?, ?, ?, ?)",
                [(p.ref, p.email, p.code, str(p.chosen_on)) for p in season.preferences],
            )
            db.executemany(
                "INSERT INTO deposits VALUES (?, ?)",
                [(str(day), total) for day, total in season.processor.banked.items()],
            )
        return path.read_bytes()


def _gift_row(gift: Gift) -> tuple[object, ...]:
    status = "cancelled" if gift.ended == "cancelled" else "active"
    return gift.id, gift.donor_id, gift.amount, gift.due_day, f"{gift.card_ends:%m/%y}", status
