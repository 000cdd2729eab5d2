"""Lots, the shipments that carried them, and what really happened to them on the way."""

from __future__ import annotations

import functools
import random
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import fdekit

MODELS = ("Isolog 5", "Brume Mini", "Nivex T2")
PRODUCTS = ("Avelcor", "Dunarix", "Ostrevan", "Pelmuna")
# Each period's first day, a Monday, and its length in days.
PERIODS = {
    "history": (datetime(2026, 9, 7), 42),
    "trial 1": (datetime(2026, 10, 19), 14),
    "trial 2": (datetime(2026, 11, 2), 14),
    "trial 3": (datetime(2026, 11, 16), 14),
    "graded": (datetime(2026, 12, 7), 21),
}
SLOT = timedelta(minutes=30)

_ARRIVALS = (19, 12, 11, 16, 13, 7, 6)
# A stage's name, the share of lots that take it, and the days from its loading to their arrival.
_STAGES = (("to packer", 0.7, 11), ("air freight", 0.7, 6), ("to depot", 1.0, 3))
_REPACKED = 0.3
_REPACK_AFTER = timedelta(days=14)
_FREEZE_EVERY = 30


@dataclass
class Shipment:
    """Spells are counted in slots of half an hour."""

    id: str
    stage: str
    model: str
    loaded_at: datetime
    slots: int
    warm: int
    hot: int
    frozen: bool
    tail: int
    uploaded: bool

    def record(self) -> dict[str, Any]:
        return {
            "shipment_id": self.id,
            "stage": self.stage,
            "logger_model": self.model,
            "loaded_at": stamp(self.loaded_at),
            "unloaded_at": stamp(self.loaded_at + self.slots * SLOT),
        }


@dataclass
class Lot:
    id: str
    product: str
    arrived: datetime
    value: int
    backordered: bool
    bench_minutes: int
    parent: Lot | None
    legs: list[Shipment]

    def record(self) -> dict[str, Any]:
        return {
            "lot_id": self.id,
            "product": self.product,
            "arrived_on": self.arrived.date().isoformat(),
            "value_eur": self.value,
            "backordered": self.backordered,
            "bench_minutes": self.bench_minutes,
            "parent_lot": self.parent.id if self.parent else None,
        }


def stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="minutes")


def condition(lot: Lot, rules: dict[str, Any]) -> str:
    """The truth, from the events themselves and not from any reading."""
    if any(leg.frozen for leg in lot.legs):
        return "frozen"
    if _hours_spent(lot, rules) > rules["budget_hours"][lot.product]:
        return "over budget"
    return "sound" if all(leg.uploaded for leg in lot.legs) else "undocumented"


def _hours_spent(lot: Lot, rules: dict[str, Any]) -> float:
    slots: int = sum(
        leg.warm + leg.hot * rules["hot_weight"] + leg.tail * rules["dock_counts"]
        for leg in lot.legs
    )
    inherited = _hours_spent(lot.parent, rules) if lot.parent else 0
    return inherited + slots / 2 + lot.bench_minutes / 60


@functools.cache
def lots_of(period: str) -> list[Lot]:
    """In order of arrival. Repacks are made from sound stock of the history."""
    rules, draw = fdekit.params(), fdekit.rng("lots", period)
    first, days = PERIODS[period]
    past = [] if period == "history" else lots_of("history")
    stock = [lot for lot in past if condition(lot, rules) == "sound"]
    lots: list[Lot] = []
    shipped = 0
    for day in (first + timedelta(days=n) for n in range(days)):
        ready = [lot for lot in stock if lot.arrived <= day - _REPACK_AFTER]
        due = [_lot(draw, day, n, ready) for n in range(_ARRIVALS[day.weekday()])]
        for stage, share, lead in _STAGES:
            riders = [lot for lot in due if draw.random() < share]
            draw.shuffle(riders)
            while riders:
                shipped += 1
                shipment = _shipment(draw, rules, stage, day - timedelta(days=lead), shipped)
                size = draw.choice((1, 1, 2, 2, 3))
                for lot in riders[:size]:
                    lot.legs.append(shipment)
                del riders[:size]
        lots += due
        if period == "history":
            stock += [lot for lot in due if condition(lot, rules) == "sound"]
    return lots


def shipments_of(period: str) -> dict[str, Shipment]:
    return {leg.id: leg for lot in lots_of(period) for leg in lot.legs}


def _lot(draw: random.Random, day: datetime, number: int, stock: list[Lot]) -> Lot:
    parent = draw.choice(stock) if stock and draw.random() < _REPACKED else None
    return Lot(
        id=f"L{day:%y%m%d}-{number + 1:02}",
        product=parent.product if parent else draw.choice(PRODUCTS),
        arrived=day,
        value=draw.randrange(12_000, 40_000, 500),
        backordered=draw.random() < 0.2,
        bench_minutes=draw.randrange(67, 420, 10),
        parent=parent,
        legs=[],
    )


def _shipment(
    draw: random.Random, rules: dict[str, Any], stage: str, day: datetime, number: int
) -> Shipment:
    # Freezes come by count, and half are on the biased model, so that no seed spares the careless.
    frozen = number % _FREEZE_EVERY == 0
    masked = number % (2 * _FREEZE_EVERY) == 0
    return Shipment(
        id=f"SH{number:04}-{draw.getrandbits(24):06X}",
        stage=stage,
        model=rules["biased_model"] if masked else draw.choice(MODELS),
        loaded_at=day + draw.randrange(12, 36) * SLOT,
        slots=draw.randrange(48, 72),
        warm=draw.randint(2, 13) if draw.random() < 0.5 else 0,
        hot=draw.randint(2, 4) if draw.random() < 0.14 else 0,
        frozen=frozen,
        tail=draw.randint(*rules["tail_slots"]) if draw.random() < 0.45 else 0,
        uploaded=frozen or draw.random() > 0.012,
    )
