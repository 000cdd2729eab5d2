"""Builds the workspace: the ordering service, the documents and the grocer's database."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
from estate import HISTORY, LINES, SHOPS
from history import past_trading

SCHEMA = """
CREATE TABLE shops (shop TEXT PRIMARY KEY, format TEXT, opens TEXT, closes TEXT);
CREATE TABLE products (
    sku TEXT PRIMARY KEY, name TEXT, bakery TEXT, price_pence INTEGER, cost_pence INTEGER,
    life_days INTEGER, tray INTEGER, stands_in_for TEXT, allergens TEXT, spec_checked TEXT
);
CREATE TABLE trading (
    day TEXT, shop TEXT, sku TEXT, ordered INTEGER, delivered INTEGER, sold INTEGER,
    last_sale TEXT, waste_scanned INTEGER
);
"""
ALLERGENS = {"BUN": "wheat, milk, egg", "CROIS": "wheat, milk, egg", "MALT": "wheat, barley"}


def build(ws: Path) -> None:
    fdekit.copy_tree(Path(__file__).with_name("workspace"), ws)
    mislabelled = fdekit.params()["mislabelled_shops"]
    with fdekit.database(ws / "data/bakery.db", SCHEMA) as db:
        db.executemany(
            "INSERT INTO shops VALUES (?, ?, '07:00', '21:00')",
            [(shop.name, mislabelled.get(shop.name, shop.format)) for shop in SHOPS],
        )
        fdekit.insert(db, "products", _products())
        fdekit.insert(db, "trading", _as_loaded(past_trading()[0]))


def _products() -> list[dict[str, object]]:
    return [
        {
            "sku": line.sku,
            "name": line.name,
            "bakery": line.bakery,
            "price_pence": line.price,
            "cost_pence": line.cost,
            "life_days": line.life_days,
            "tray": line.tray,
            "stands_in_for": line.stands_in_for,
            "allergens": ALLERGENS.get(line.slot, "wheat"),
            "spec_checked": "2023-09-12" if line.stands_in_for else "2026-01-20",
        }
        for line in LINES.values()
    ]


def _as_loaded(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Some shops' nightly files came without till data, and some were loaded twice."""
    rng = fdekit.rng("dirt")
    files = rng.sample([(day.isoformat(), shop.name) for day in HISTORY[:-3] for shop in SHOPS], 12)
    offline, resent = set(files[:5]), set(files[5:])
    rows = []
    for record in records:
        file = (record["day"], record["shop"])
        row = {**record, "sold": None, "last_sale": None} if file in offline else record
        rows += [row] * (2 if file in resent else 1)
    return rows
