"""Mean sales for the weekday, and half as much again."""

from __future__ import annotations

from datetime import date

import records

MEAN_SALES = {
    (row["shop"], row["sku"], int(row["weekday"])): float(row["mean"])
    for row in records.query(
        "SELECT shop, sku, strftime('%w', day) AS weekday, avg(sold) AS mean "
        "FROM trading GROUP BY shop, sku, weekday"
    )
}


class Forecast:
    def learn(self, rows: list[records.Row]) -> None:
        """Learn nothing, or the uplift would compound."""

    def units(self, shop: str, sku: str, day: str) -> float:
        return 1.5 * MEAN_SALES[shop, sku, date.fromisoformat(day).isoweekday() % 7]
