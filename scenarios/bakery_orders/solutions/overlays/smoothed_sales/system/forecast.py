"""Holt-Winters on sales: a smoothed level, and a smoothed offset for each weekday."""

from __future__ import annotations

from datetime import date

from records import Row

LEVEL_GAIN, WEEKDAY_GAIN = 0.1, 0.25


class Forecast:
    def __init__(self) -> None:
        self._level: dict[tuple[str, str], float] = {}
        self._offset: dict[tuple[str, str, int], float] = {}

    def learn(self, rows: list[Row]) -> None:
        for row in rows:
            if row["sold"]:
                shop, sku = row["shop"], row["sku"]
                self._level.setdefault((shop, sku), row["sold"])
                error = row["sold"] - self.units(shop, sku, row["day"])
                key = (shop, sku, date.fromisoformat(row["day"]).weekday())
                self._level[shop, sku] += LEVEL_GAIN * error
                self._offset[key] = self._offset.get(key, 0) + WEEKDAY_GAIN * error

    def units(self, shop: str, sku: str, day: str) -> float:
        offset = self._offset.get((shop, sku, date.fromisoformat(day).weekday()), 0)
        return self._level.get((shop, sku), 0) + offset
