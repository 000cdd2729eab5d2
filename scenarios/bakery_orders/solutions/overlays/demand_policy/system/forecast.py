"""Demand is units sold over the share of the day for which there was bread to sell."""

from __future__ import annotations

from collections import defaultdict
from datetime import date

import terms
from records import Row


class Forecast:
    """A level for each shop and shelf slot, times a weekday pattern for each shop."""

    def __init__(self) -> None:
        self.carried: dict[tuple[str, str], int] = {}
        self._totals: dict[tuple[str, str, int], list[float]] = defaultdict(lambda: [0.0, 0.0])
        self._level: dict[tuple[str, str], float] = {}
        self._pattern: dict[tuple[str, int], float] = {}

    def learn(self, rows: list[Row]) -> None:
        for row in {(r["day"], r["shop"], r["sku"]): r for r in rows}.values():
            shop, product = row["shop"], terms.PRODUCTS[row["sku"]]
            day = date.fromisoformat(row["day"])
            stock = self.carried.pop((shop, row["sku"]), 0) + row["delivered"]
            if not row["sold"]:
                continue
            left = stock - terms.on_account(shop, product, day) - row["sold"]
            if left > 0 and product["life_days"] == 2:
                self.carried[shop, row["sku"]] = min(left, row["delivered"])
            totals = self._totals[shop, _slot(product), day.weekday()]
            totals[0] += row["sold"]
            totals[1] += 1 if left > 0 else terms.share_of_day(shop, row["last_sale"])

    def fit(self) -> None:
        """Solve for the levels and the patterns in turn, each given the other."""
        cells = self._totals.items()
        for _ in range(3):
            levels: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0, 0.0])
            for (shop, slot, weekday), (sold, exposure) in cells:
                levels[shop, slot][0] += sold
                levels[shop, slot][1] += exposure * self._pattern.get((shop, weekday), 1)
            self._level = {key: sold / expected for key, (sold, expected) in levels.items()}
            days: dict[tuple[str, int], list[float]] = defaultdict(lambda: [0.0, 0.0])
            for (shop, slot, weekday), (sold, exposure) in cells:
                days[shop, weekday][0] += sold
                days[shop, weekday][1] += exposure * self._level[shop, slot]
            self._pattern = {key: sold / expected for key, (sold, expected) in days.items()}

    def units(self, shop: str, product: Row, day: date) -> float:
        return self._level[shop, _slot(product)] * self._pattern[shop, day.weekday()]


def _slot(product: Row) -> str:
    return str(product["stands_in_for"] or product["sku"])
