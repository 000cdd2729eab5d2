"""What a logger recorded of a shipment, faults and all."""

from __future__ import annotations

import functools
import random
from typing import Any

import fdekit
from freight import SLOT, Shipment, stamp

# The lowest and highest true temperature of each kind of spell.
_RANGES = {
    "cold room": (3.2, 5.8),
    "near limit": (6.8, 7.7),
    "warm": (9.5, 19.0),
    "hot": (26.5, 32.0),
    "chilled": (0.6, 1.7),
    "frozen": (-1.1, -0.3),
    "room": (18.0, 22.0),
    "gel freezer": (-11.0, -4.0),
}
_READINGS_PER_SLOT = {"Isolog 5": 2, "Brume Mini": 1, "Nivex T2": 1}

# A kind of spell, and how many slots it lasts.
Spell = tuple[str, int]


def trace(shipment: Shipment, rules: dict[str, Any]) -> dict[str, Any]:
    draw = fdekit.rng("trace", shipment.id)
    heads = (("room", 0), ("room", draw.randint(2, 10)), ("gel freezer", 3))
    head = draw.choices(heads, (68, 25, 7))[0]
    bias = rules["bias_c"] if shipment.model == rules["biased_model"] else 0
    each = _READINGS_PER_SLOT[shipment.model]
    readings: list[float] = []
    calm: list[int] = []
    for kind, slots in (head, *_journey(draw, shipment), ("room", shipment.tail)):
        if kind == "cold room":
            calm += range(len(readings) + 1, len(readings) + slots * each - 1)
        readings += draw.choices(_shown(kind, bias), k=slots * each)
    if shipment.model == rules["dropout_model"] and draw.random() < 0.3:
        readings[draw.choice(calm)] = round(draw.uniform(-22, -9), 1)
    return {
        "shipment_id": shipment.id,
        "status": "ok",
        "started_at": stamp(shipment.loaded_at - head[1] * SLOT),
        "interval_minutes": 30 // each,
        "readings_c": readings,
    }


def summary(shipment: Shipment, rules: dict[str, Any]) -> dict[str, Any]:
    """The vendor's figures, over the whole recording and uncorrected."""
    recorded = trace(shipment, rules)
    readings, minutes = recorded["readings_c"], recorded["interval_minutes"]
    return {
        "shipment_id": shipment.id,
        "status": "ok",
        "alarm": min(readings) < 2 or max(readings) > 8,
        "min_c": min(readings),
        "max_c": max(readings),
        "minutes_above_8": minutes * sum(reading > 8 for reading in readings),
        "minutes_above_25": minutes * sum(reading > 25 for reading in readings),
    }


@functools.cache
def _shown(kind: str, bias: float) -> list[float]:
    """Every reading that a logger can give in a kind of spell."""
    low, high = (round(10 * (limit + bias)) for limit in _RANGES[kind])
    return [tenths / 10 for tenths in range(low, high + 1)]


def _journey(draw: random.Random, shipment: Shipment) -> list[Spell]:
    """From loading to unloading."""
    rising = shipment.warm // 2
    events = [[("warm", rising), ("hot", shipment.hot), ("warm", shipment.warm - rising)]]
    if shipment.frozen:
        events.append([("chilled", 1), ("frozen", draw.randint(3, 6)), ("chilled", 1)])
    elif draw.random() < 0.06:
        events.append([("chilled", draw.randint(2, 6))])
    if draw.random() < 0.3:
        events.append([("near limit", draw.randint(4, 12))])
    draw.shuffle(events)
    calm = shipment.slots - sum(slots for event in events for _, slots in event)
    spells: list[Spell] = []
    for event in events:
        gap = draw.randint(1, calm // 2)
        spells += [("cold room", gap), *event]
        calm -= gap
    return [*spells, ("cold room", calm)]
