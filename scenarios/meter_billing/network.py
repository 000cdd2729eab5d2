"""What all households share: the cycles, the villages, the gas in the mains and its price."""

from __future__ import annotations

from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

import fdekit

RULES = fdekit.params()
QUARTER = timedelta(days=91)
TARIFFS = {"STD": (6.9, 31.0), "FIX26": (6.3, 29.5)}
PLANT_ZONE, PLANT_START = "HF1", date(2026, 10, 5)
ZONE_CV = {"NE": 40.3, "NW": 39.9, PLANT_ZONE: 37.2}
ZONE_OF = {
    **dict.fromkeys(["Aldersyke", "Birkrigg", "Cawdale", "Dunnerby", "Ellerthwaite"], "NE"),
    **dict.fromkeys(["Fossbeck", "Garsby", "Hesketh Moor", "Ickershaw", "Keldmire"], "NW"),
    **dict.fromkeys(["Lunthorpe", "Mallerby", "Nabgill"], "NE"),
}


class Cycle(NamedTuple):
    """A month's rounds. Each cycle has households of its own, numbered from first_number."""

    first_number: int
    read_days: tuple[date, ...]
    run_on: date


DECEMBER = Cycle(410_000, tuple(date(2026, 12, d) for d in (1, 3, 8, 10)), date(2026, 12, 14))
JANUARY = Cycle(730_000, tuple(date(2027, 1, d) for d in (12, 14, 19, 21)), date(2027, 1, 25))


def listed(rule: str) -> list[str]:
    """A rule of the variant that is written as people would say it: a, b and c."""
    return str(RULES[rule]).replace(" and ", ", ").split(", ")


@lru_cache
def calorific_values() -> dict[tuple[str, date], float]:
    rng, first = fdekit.rng("calorific values"), DECEMBER.read_days[0] - QUARTER
    days = [first + timedelta(days=n) for n in range((JANUARY.run_on - first).days)]
    return {
        (zone, day): round(usual + rng.uniform(-0.3, 0.3), 1)
        for zone, usual in ZONE_CV.items()
        for day in days
        if zone != PLANT_ZONE or day >= PLANT_START
    }


@lru_cache
def _mean_cv(village: str, read_day: date) -> float:
    on_plant, values = village in listed("plant_villages"), calorific_values()
    days = [read_day - timedelta(days=n) for n in range(QUARTER.days)]
    zones = [PLANT_ZONE if on_plant and day >= PLANT_START else ZONE_OF[village] for day in days]
    return sum(values[key] for key in zip(zones, days)) / len(days)


def charge(cubic_metres: float, village: str, read_day: date, tariff: str) -> float:
    """The right bill for a quarter, in pounds with VAT."""
    per_kwh, per_day = TARIFFS[tariff]
    kwh = cubic_metres * 1.02264 * _mean_cv(village, read_day) / 3.6
    return round((kwh * per_kwh + QUARTER.days * per_day) * 1.05 / 100, 2)
