"""Finds the deal behind each sales line, and drops the lines that a correction replaced."""

from __future__ import annotations

import re
import sqlite3
from functools import cache
from typing import NamedTuple

from policy import POLICY

LINES = """
SELECT usage_month, source, received_on, isrc, artist, title, quantity, net_p
FROM sales JOIN reports USING (report_id) ORDER BY received_on
"""


class Sale(NamedTuple):
    source: str
    received_on: str
    quantity: int
    net_p: int


@cache
def _plain(text: str) -> str:
    return re.sub(r"\(official video\)|\W", "", text.lower().replace("&", "and"))


def standing_sales(db: sqlite3.Connection) -> dict[tuple[str, str], list[Sale]]:
    """By deal and usage month. Artist and title are unique, so the alias table is not needed."""
    catalogue = db.execute(
        "SELECT isrc, artist, title, deal_id FROM recordings JOIN deals USING (deal_id)"
    ).fetchall()
    by_code = {_plain(isrc): deal for isrc, _, _, deal in catalogue}
    by_name = {(_plain(artist), _plain(title)): deal for _, artist, title, deal in catalogue}
    standing: dict[tuple[str, str], list[Sale]] = {}
    for usage, source, received_on, isrc, artist, title, quantity, net in db.execute(LINES):
        deal = by_code.get(_plain(isrc)) or by_name.get((_plain(artist), _plain(title)))
        if deal:
            sales = standing.setdefault((deal, usage), [])
            if source in POLICY["correcting_sources"]:
                sales[:] = [sale for sale in sales if sale.source != source]
            sales.append(Sale(source, received_on, quantity, net))
    return standing
