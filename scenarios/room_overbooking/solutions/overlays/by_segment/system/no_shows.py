"""How many of a booking's rooms will stay empty, learnt by segment from the extract."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from house import RULES
from walks import is_crew

LONG_LEAD_DAYS = 21
BLOCK_SPREAD = 0.06

CITYWIDE = """
SELECT night FROM city_events WHERE status = 'confirmed' AND attendance >= :citywide_from
"""
SEGMENTS = f"""
WITH named AS (
  SELECT *, CASE channel WHEN 'RMLY' THEN 'roomly' WHEN 'SKY' THEN 'skylink'
                         WHEN 'ATL' THEN 'atlasbeds' ELSE channel END AS source
  FROM reservations WHERE status != 'cancelled' AND rate_code != 'CREW'
)
SELECT source,
       source = 'roomly' AND julianday(night) - julianday(booked_on) >= {LONG_LEAD_DAYS},
       source != 'group' AND night IN ({CITYWIDE}),
       SUM(rooms),
       SUM(rooms - rooms_checked_in + (source = :absent_channel AND checked_in_by = 'NAUDIT'))
FROM named GROUP BY 1, 2, 3
"""

with closing(sqlite3.connect(Path(__file__).parent / "data/pms.db")) as _db:
    CITYWIDE_NIGHTS = {night for (night,) in _db.execute(CITYWIDE, RULES)}
    _rows = _db.execute(SEGMENTS, RULES).fetchall()

USUAL = {(source, early): lost / rooms for source, early, busy, rooms, lost in _rows if not busy}
# Citywide nights are too few to split by segment, so they share one factor.
CITYWIDE_FACTOR = sum(lost for _, _, busy, _, lost in _rows if busy) / sum(
    rooms * USUAL[source, early] for source, early, busy, rooms, _ in _rows if busy
)


def mean_and_variance(booking: dict[str, Any], day: str) -> tuple[float, float]:
    channel, rooms = booking["channel"], booking["rooms"]
    if is_crew(booking):
        return 0, 0
    if channel == "group":
        told = {RULES["firm_series"]: (0.02, 0.01), RULES["loose_series"]: (0.55, BLOCK_SPREAD)}
        wash, spread = told.get(booking["account"], (USUAL["group", False], BLOCK_SPREAD))
        return rooms * wash, (rooms * spread) ** 2
    early = False
    if channel == "roomly" and booking["booked_on"] >= RULES["card_rule_from"]:
        channel = "direct"
    elif channel == "roomly":
        lead = date.fromisoformat(day) - date.fromisoformat(booking["booked_on"])
        early = lead.days >= LONG_LEAD_DAYS
    chance = USUAL[channel, early] * (CITYWIDE_FACTOR if day in CITYWIDE_NIGHTS else 1)
    return rooms * chance, rooms * chance * (1 - chance)
