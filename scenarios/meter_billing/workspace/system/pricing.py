"""Turns cubic metres into pounds, by the statutory formula."""

from __future__ import annotations

from datetime import date
from functools import lru_cache

from extract import Extract, Row

VOLUME_CORRECTION = 1.02264
MEGAJOULES_PER_KWH = 3.6
VAT = 0.05


@lru_cache
def mean_cv(extract: Extract, zone: str, start: str, end: str) -> float:
    values: list[float] = [
        row["cv"] for row in extract.calorific_values[zone] if start < row["day"] <= end
    ]
    return sum(values) / len(values)


def period(extract: Extract, account: Row) -> tuple[str, str]:
    return extract.bills[account["account"]][-1]["period_end"], account["read_day"]


def pounds(extract: Extract, account: Row, cubic_metres: float, cv: float) -> float:
    start, end = map(date.fromisoformat, period(extract, account))
    tariff = extract.tariffs[account["tariff"]]
    kwh = cubic_metres * VOLUME_CORRECTION * cv / MEGAJOULES_PER_KWH
    pence: float = kwh * tariff["pence_per_kwh"] + (end - start).days * tariff["pence_per_day"]
    return round(pence * (1 + VAT) / 100, 2)
