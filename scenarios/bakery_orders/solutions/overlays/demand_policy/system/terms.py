"""What the staff have told us, from terms.json, laid over the product and shop files."""

from __future__ import annotations

import json
from datetime import date
from pathlib import Path

import records
from records import Row

TOLD = json.loads(Path(__file__).with_name("terms.json").read_text(encoding="utf-8"))
PRODUCTS = records.products()
FORMATS = {row["shop"]: row["format"] for row in records.query("SELECT * FROM shops")}
FORMATS.update(TOLD["formats"])
RANGE = [product for product in PRODUCTS.values() if product["name"] in TOLD["range"]]


def has_van(shop: str, day: date) -> bool:
    return day.weekday() not in TOLD["no_van"].get(shop, ())


def tray(product: Row) -> int:
    return int(TOLD["trays"].get(product["bakery"], product["tray"]))


def loss_per_unsold(product: Row) -> float:
    return float(product["cost_pence"] * (1 - TOLD["credits"].get(product["bakery"], 0)))


def on_account(shop: str, product: Row, day: date) -> int:
    return sum(
        account["units"]
        for account in TOLD["accounts"].get(shop, ())
        if account["line"] == product["name"]
        and day.weekday() < account["days_a_week"]
        and day.isoformat() >= account["from"]
    )


def share_of_day(shop: str, clock: str) -> float:
    """How much of a day's trade has come by this time. Curves step two hours from 07:00."""
    curve: list[float] = TOLD["curves"][FORMATS[shop]]
    step, minutes = divmod(min(int(clock[:2]) * 60 + int(clock[3:]) - 420, 839), 120)
    return curve[step] + (curve[step + 1] - curve[step]) * minutes / 120
