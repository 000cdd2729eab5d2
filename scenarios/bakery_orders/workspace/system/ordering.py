"""The nightly order: the forecast, to the nearest tray."""

from __future__ import annotations

import records
from forecast import Forecast
from records import Row

RANGE = [product for product in records.products().values() if not product["stands_in_for"]]
SHOPS = [row["shop"] for row in records.query("SELECT shop FROM shops")]
FORECAST = Forecast()
FORECAST.learn(records.trading())


def orders_for(day: str, feed: list[Row]) -> list[Row]:
    FORECAST.learn(feed)
    order = []
    for shop in SHOPS:
        for product in RANGE:
            # No safety stock: it was taken out for the War on Waste.
            trays = max(1, round(FORECAST.units(shop, product["sku"], day) / product["tray"]))
            order.append({"shop": shop, "sku": product["sku"], "units": trays * product["tray"]})
    return order
