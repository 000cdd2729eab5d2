"""The nightly order: stock up to where one more unit would lose as much as it earns."""

from __future__ import annotations

import math
from datetime import date, timedelta

import records
import terms
from forecast import Forecast
from records import Row

DAY_TO_DAY_SPREAD = 0.15
# What is left of a two-day line nearly always sells tomorrow, so it can be stocked deep.
CARRY_OVER_ODDS = 19

FORECAST = Forecast()
FORECAST.learn(records.trading())
FORECAST.fit()


def orders_for(day: str, feed: list[Row]) -> list[Row]:
    today = date.fromisoformat(day)
    FORECAST.learn(feed)
    if today.weekday() in (0, 3):
        FORECAST.fit()
    return [
        {"shop": shop, "sku": product["sku"], "units": _units(shop, product, today)}
        for shop in terms.FORMATS
        if terms.has_van(shop, today)
        for product in terms.RANGE
    ]


def _units(shop: str, product: Row, today: date) -> int:
    days, tomorrow = [today], today + timedelta(days=1)
    odds = (product["price_pence"] - product["cost_pence"]) / terms.loss_per_unsold(product)
    if product["life_days"] == 2 and terms.has_van(shop, tomorrow):
        odds = max(odds, CARRY_OVER_ODDS)
    elif product["life_days"] == 2:
        days.append(tomorrow)
    means = [FORECAST.units(shop, product, day) for day in days]
    spread = math.sqrt(sum(mean + (DAY_TO_DAY_SPREAD * mean) ** 2 for mean in means))
    # log(odds) / 1.7 is close to the normal quantile at those odds.
    target = sum(means) + spread * math.log(odds) / 1.7
    target += sum(terms.on_account(shop, product, day) for day in days)
    carried = min(FORECAST.carried.get((shop, product["sku"]), 0), means[0])
    tray = terms.tray(product)
    return max(0, round((target - carried) / tray)) * tray
