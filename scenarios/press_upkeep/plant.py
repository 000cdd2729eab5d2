"""The press shop, a week at a time: wear, breakdowns, stores and the weekend crew."""

from __future__ import annotations

import random
from collections import Counter
from typing import Any

import fdekit
import works
from works import KINDS, PRICES, friday

SHOWN_WEEKS = 6
SUDDEN_SHARE, LATE_SHARE, MISSED_SHARE, SPIKE_SHARE = 0.05, 0.2, 0.04, 0.015
KEYED_OUT_WEAR = 1.25


def round_id(week: int) -> str:
    return f"RND-{fdekit.rng('round', week).getrandbits(32):08x}"


class Component:
    """One position on a press. Its nth part lasts as long whatever the plan, so plans compare."""

    def __init__(self, press: str, kind: str) -> None:
        self.press, self.kind = press, kind
        self.id = f"{press}-{KINDS[kind].code}"
        self.part = f"{KINDS[kind].code}-{works.tonnes(press)}"
        self.readings: list[float | None] = []
        self._fits = 0
        self.wear = 0.0
        age = fdekit.rng("age", self.id).randrange(36)
        self.fit(works.FIRST_RECORD - age)
        self.wear = age / self._life

    def fit(self, week: int) -> None:
        self._fits += 1
        rng = fdekit.rng("part", self.id, self._fits)
        self._life = KINDS[self.kind].life * rng.lognormvariate(0, 0.22)
        self.snaps_at = rng.uniform(0.3, 0.9) if rng.random() < SUDDEN_SHARE else 2.0
        self.wear, self.fitted_on = 0.0, friday(week)

    def run(self, rng: random.Random) -> None:
        self.wear += rng.uniform(0.6, 1.4) / self._life

    def read(self, rng: random.Random, week: int) -> None:
        kind, mishap = KINDS[self.kind], rng.random()
        level = self.wear**2 + rng.gauss(0, 0.02) + (0.5 if mishap < SPIKE_SHARE else 0)
        shown = (kind.new + (kind.worn - kind.new) * level) * works.scale(
            self.press, self.kind, week
        )
        self.readings.append(None if mishap > 1 - MISSED_SHARE else round(shown, 3))


class Plant:
    def __init__(self) -> None:
        parts = (Component(press, kind) for press in works.PRESSES for kind in KINDS)
        self.components = {component.id: component for component in parts}
        self.week = works.FIRST_RECORD - 1
        self.ceiling: float = works.OLD_CEILING
        self.shelf = dict.fromkeys(PRICES, 0)
        self.orders: list[tuple[str, int, int]] = []  # part, week placed, week of arrival
        self._keyed_out: list[str] = []
        self.open_books()

    def open_books(self) -> None:
        self.costs: Counter[str] = Counter()
        self.jobs: list[tuple[int, Component, str, int]] = []  # week, where, why, hours lost
        self.refused = 0
        self.bypassed: set[str] = set()

    def work_week(self) -> None:
        """Monday to Friday: parts come in, presses run and break, and readings are taken."""
        self.week += 1
        for part, _, arrives in self.orders:
            self.shelf[part] += arrives == self.week
        rng = fdekit.rng("week", self.week)
        limits = {kind: works.stopping_wear(kind, self.week) for kind in KINDS}
        for component in self.components.values():
            component.run(rng)
            keyed_out = component.kind == "brake" and component.press in self._keyed_out
            limit = KEYED_OUT_WEAR if keyed_out else limits[component.kind]
            if component.wear >= min(limit, component.snaps_at):
                if self.shelf[component.part]:
                    self._replace(component, "breakdown", works.HOURS_WITH_PART)
                else:
                    self._replace(component, "breakdown, no part", works.HOURS_WITHOUT)
            component.read(rng, self.week)
        self.costs["carrying stock"] += round(self._shelf_value() * works.WEEKLY_CARRY)

    def report(self) -> dict[str, Any]:
        """What the scheduler is told on Friday."""
        return {
            "date": friday(self.week),
            "round": round_id(self.week),
            "reading_dates": [friday(self.week - n) for n in reversed(range(SHOWN_WEEKS))],
            "components": [
                {
                    "id": c.id,
                    "press": c.press,
                    "kind": c.kind,
                    "part": c.part,
                    "fitted_on": c.fitted_on,
                    "readings": c.readings[-SHOWN_WEEKS:],
                }
                for c in self.components.values()
            ],
            "prices": PRICES,
            "shelf": dict(self.shelf),
            "open_orders": [
                {"part": part, "placed_on": friday(week), "due_on": friday(week + works.ERP_LEAD)}
                for part, week in self._open_orders()
            ],
            "headroom_gbp": self._headroom(),
            "crew_slots": works.CREW_SLOTS,
        }

    def carry_out(self, jobs: list[str], orders: list[str], keyed_out: list[str]) -> None:
        """The weekend. Orders go in on Friday, before any job has freed headroom."""
        headroom = self._headroom()
        for part in orders:
            if PRICES.get(part, headroom + 1) > headroom:
                self.refused += 1
                continue
            headroom -= PRICES[part]
            late = fdekit.rng("haulier", part, self.week).random() < LATE_SHARE
            arrives = works.arrival(works.KIND_OF[part], self.week) + late
            self.orders.append((part, self.week, arrives))
        slots = works.CREW_SLOTS
        for name in dict.fromkeys(jobs):
            component = self.components.get(name)
            if component and slots and self.shelf[component.part]:
                slots -= 1
                self._replace(component, "planned", works.HOURS_IN_PEAK * (self.week in works.PEAK))
        self._keyed_out = [press for press in works.PRESSES if press in keyed_out]
        self.bypassed.update(self._keyed_out)

    def _replace(self, component: Component, why: str, hours: int) -> None:
        price = PRICES[component.part]
        if self.shelf[component.part]:
            self.shelf[component.part] -= 1
        else:
            price = round(price * works.BROKER_MARKUP)
        self.costs["parts and labour"] += price + works.JOB_LABOUR
        self.costs["lost production"] += hours * works.HOURLY_LOSS[component.press[0]]
        self.jobs.append((self.week, component, why, hours))
        component.fit(self.week)

    def _open_orders(self) -> list[tuple[str, int]]:
        return [(part, placed) for part, placed, arrives in self.orders if arrives > self.week]

    def _shelf_value(self) -> int:
        return sum(PRICES[part] * count for part, count in self.shelf.items())

    def _headroom(self) -> float:
        committed = sum(PRICES[part] for part, _ in self._open_orders())
        return max(0, self.ceiling - self._shelf_value() - committed)
