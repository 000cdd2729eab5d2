"""Builds the workspace: the legacy planner, the documents, and history as the PMS recorded it."""

from __future__ import annotations

import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

import desk
import fdekit
import world
from world import END, FIRST_NIGHT, PARAMS, ROOMS, TODAY, Night, days

HERE = Path(__file__).parent
INTERFACE_REPLACED = "2026-11-02"
OLD_CHANNEL_NAMES = {"roomly": "RMLY", "skylink": "SKY", "atlasbeds": "ATL"}
CLERKS = ("amara", "felix", "ingrid", "tobias")


def build(ws: Path) -> None:
    fdekit.copy_tree(HERE / "workspace", ws)
    (ws / "system/data").mkdir(exist_ok=True)
    (ws / "system/data/pms.db").write_bytes(_extract())


@fdekit.per_world
def _extract() -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "pms.db")
        with fdekit.database(path, (HERE / "schema.sql").read_text(encoding="utf-8")) as db:
            _fill(db)
        return path.read_bytes()


def _fill(db: sqlite3.Connection) -> None:
    history = [world.night_of(day) for day in days(FIRST_NIGHT, TODAY)]
    rows = (row for night in history for row in _reservations(night))
    db.executemany(f"INSERT INTO reservations VALUES ({','.join('?' * 15)})", rows)
    db.executemany("INSERT INTO nights VALUES (?,?,?,?,?)", map(_night_row, history))
    calendar = days(FIRST_NIGHT, END)
    events = filter(None, map(world.event_on, calendar))
    db.executemany("INSERT INTO city_events VALUES (?,?,?,?)", events)
    blocks = ((str(day), *block) for day in calendar for block in world.blocks_on(day))
    db.executemany("INSERT INTO group_blocks VALUES (?,?,?)", blocks)


def _night_row(night: Night) -> tuple[object, ...]:
    sold = desk.play(night, ROOMS, []).sold
    return night.day, night.stayovers, night.same_day_rate, sold, night.same_day_demand - sold


def _reservations(night: Night) -> Iterator[tuple[object, ...]]:
    draw = fdekit.rng("pms", night.day).random
    # Both voucher channels leave the same trace, at the same rate, and only one of them is absent.
    by_shuttle = world.VOUCHERS_UNUSED * (world.CITYWIDE_NO_SHOWS if night.citywide else 1)
    for record, arrived, _ in night.bookings:
        booking_id, channel, *rest = record.values()
        outcome = ("stayed", arrived, CLERKS[int(draw() * len(CLERKS))], arrived)
        if not arrived:
            outcome = ("no_show", 0, "", 0)
        if channel == PARAMS["absent_channel"]:
            posted = not arrived and draw() > 0.025
        else:
            posted = channel == PARAMS["shuttle_channel"] and bool(arrived) and draw() < by_shuttle
        if posted:
            outcome = ("stayed", 1, "NAUDIT", 0)
        if night.day < INTERFACE_REPLACED:
            channel = OLD_CHANNEL_NAMES.get(channel, channel)
        yield booking_id, channel, *rest, night.day, *outcome
        if draw() < 0.06:
            yield f"{booking_id}X", channel, *rest, night.day, "cancelled", 0, "", 0
