"""Demand is the mean of the last four sales figures for the same weekday."""

from __future__ import annotations

from collections import defaultdict
from datetime import date

from records import Row

WEEKS = 4


class Forecast:
    def __init__(self) -> None:
        self._sales: dict[tuple[str, str, int], list[int]] = defaultdict(list)

    def learn(self, rows: list[Row]) -> None:
        for row in rows:
            if row["sold"] is not None:
                weekday = date.fromisoformat(row["day"]).weekday()
                self._sales[row["shop"], row["sku"], weekday].append(row["sold"])

    def units(self, shop: str, sku: str, day: str) -> float:
        recent = self._sales[shop, sku, date.fromisoformat(day).weekday()][-WEEKS:]
        return sum(recent) / len(recent) if recent else 0
