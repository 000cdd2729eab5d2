"""A day on the shelves: true demand meets the stock, and the till sees only what sold."""

from __future__ import annotations

from bisect import bisect_left
from datetime import date
from typing import Any, NamedTuple

import fdekit
import supply
from estate import CURVE_STEP, CURVES, LINES, OPENS, SHOPS, Line, Shop

Units = dict[tuple[str, str], int]  # By shop and SKU.

DAY_TO_DAY_SPREAD = 0.13
WASTE_SCAN_RATE = 0.6


def _usual_demand() -> dict[tuple[str, str], float]:
    rng = fdekit.rng("tastes")
    return {
        (shop.name, line.sku): shop.size * line.popularity * rng.uniform(0.8, 1.25)
        for shop in SHOPS
        for line in LINES.values()
        if line.popularity
    }


USUAL_DEMAND = _usual_demand()
_SHELVES = [
    ((shop.name, line.sku), (shop.name, line.slot), shop, line)
    for shop in SHOPS
    for line in LINES.values()
]


class Result(NamedTuple):
    """One line in one shop on one day: the record that the grocer keeps, and the truth."""

    record: dict[str, Any]
    line: Line
    bought: int
    binned: int


def trade(day: date, orders: Units, stock: Units) -> tuple[list[Result], int]:
    """The day's results, and the units wanted in vain. Leaves in stock what is carried over."""
    wanted, promised, rng = _demand(day), supply.promised(day), fdekit.rng("till", day)
    today, results = day.isoformat(), []
    for key, slot, shop, line in _SHELVES:
        ordered, old = orders.get(key, 0), stock.get(key, 0)
        if not ordered and not old:
            continue
        fresh = 0 if supply.refusal(shop.name, line, day) else ordered
        on_account = min(old + fresh, promised.get(key, 0))
        customers = wanted[slot]
        sold = min(customers, old + fresh - on_account)
        wanted[slot] -= sold
        left = old + fresh - on_account - sold
        stock[key] = min(left, fresh) if line.life_days == 2 else 0
        binned = left - stock[key]
        # The k-th of n random arrivals falls at a Beta(k, n - k + 1) share of the day's trade.
        last_sale = _clock(shop, rng.betavariate(sold, customers - sold + 1)) if sold else None
        record = {
            "day": today,
            "shop": shop.name,
            "sku": line.sku,
            "ordered": ordered,
            "delivered": fresh,
            "sold": sold,
            "last_sale": last_sale,
            "waste_scanned": binned if rng.random() < WASTE_SCAN_RATE else 0,
        }
        results.append(Result(record, line, sold + on_account, binned))
    return results, sum(wanted.values())


def _demand(day: date) -> Units:
    """Drawn apart from the orders, so that every policy meets the same customers."""
    rng = fdekit.rng("demand", day)
    busyness = {shop.name: shop.week[day.weekday()] for shop in SHOPS}
    wanted = {}
    for slot, usual in USUAL_DEMAND.items():
        mean = usual * busyness[slot[0]]
        spread = (mean + (DAY_TO_DAY_SPREAD * mean) ** 2) ** 0.5
        wanted[slot] = max(0, round(rng.gauss(mean, spread)))
    return wanted


def _clock(shop: Shop, share: float) -> str:
    curve = CURVES[shop.format]
    step = max(1, bisect_left(curve, share)) - 1
    within = (share - curve[step]) / (curve[step + 1] - curve[step])
    minute = int(OPENS + CURVE_STEP * (step + within))
    return f"{minute // 60:02}:{minute % 60:02}"
