"""Runs the home week by week under a planner, and keeps the books."""

from __future__ import annotations

import importlib
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from rota import Rota, Slot, read_slots
from staff import CUSTOMS, Staff, answers_ring
from world import CARERS, DATES, HORIZON_WEEKS, NEED, leave_book

LEAVE = leave_book(CUSTOMS.lifts)
WORKSPACE = Path(__file__).with_name("workspace")
_CARER_ROWS = [carer._asdict() for carer in CARERS]

Planner = Callable[[dict[str, Any]], object]


class Duty(NamedTuple):
    day: int
    shift: str
    carer: str
    shown: int
    outcome: str  # worked, sick or ring_round


class Home:
    def __init__(self) -> None:
        self.rota, self.staff = Rota(), Staff()
        self.duties: list[Duty] = []
        self.bought: Counter[tuple[int, str]] = Counter()  # By day and item of PRICES.
        self.unsafe_nights: list[int] = []
        self._ring: dict[Slot, list[str]] = {}

    def plan(self, week: int, planner: Planner) -> None:
        """Monday morning: leave is granted, then the planner publishes."""
        today = 7 * week
        for leave in LEAVE:
            if leave.booked <= today and (leave.carer, leave.week) not in self.rota.away:
                self.rota.grant_leave(leave.carer, leave.week)
        answer = planner(self.request(week))
        self._ring = read_slots(answer, "ring_round", range(today, today + 7))
        slots = read_slots(answer, "rota", range(today + 7, today + 7 * (HORIZON_WEEKS + 1)))
        for carer, day in self.rota.publish(slots, today):
            self.staff.aggrieve(carer, today, day)

    def request(self, week: int) -> dict[str, Any]:
        today = 7 * week
        return {
            "today": DATES[today],
            "need": NEED,
            "carers": _CARER_ROWS,
            "leave": [
                {"carer": leave.carer, "week_of": DATES[7 * leave.week]}
                for leave in LEAVE
                if leave.booked <= today and leave.week >= week
            ],
            "rota": [
                {"date": DATES[day], "shift": shift, "carers": list(carers)}
                for (day, shift), carers in sorted(self.rota.shown.items())
                if day >= today - 7
            ],
        }

    def live(self, week: int) -> None:
        days = range(7 * week, 7 * week + 7)
        for carer in CARERS:
            rostered = sum(day in self.rota.duties[carer.id] for day in days)
            self.bought[days[-1], "overtime"] += max(0, rostered - carer.contract_shifts)
        for day in days:
            for shift in NEED:
                self._run_shift(day, shift)

    def _run_shift(self, day: int, shift: str) -> None:
        rostered = dict(self.rota.shown.get((day, shift), {}))
        booked = max(0, NEED[shift] - len(rostered))
        present = self.staff.attending(day, {who: day - seen for who, seen in rostered.items()})
        for carer, seen in rostered.items():
            outcome = "worked" if carer in present else "sick"
            self.duties.append(Duty(day, shift, carer, seen, outcome))
        short = NEED[shift] - booked - len(present)
        for carer in self._ring.get((day, shift), ()) if short > 0 else ():
            if short and answers_ring(carer, day, present) and self.rota.lawful(carer, day, shift):
                self.rota.add(carer, day, shift, day)
                self.duties.append(Duty(day, shift, carer, day, "ring_round"))
                self.bought[day, "ring_round"] += 1
                present.append(carer)
                short -= 1
        for carer in rostered:
            if carer not in present:
                self.rota.remove(carer, day)
        for carer in present:
            self.staff.work(carer, day, shift)
        self.bought[day, "agency_booked"] += booked
        self.bought[day, "agency_same_day"] += max(0, short)
        if shift == "night" and set(present).isdisjoint(CUSTOMS.signed_off):
            self.bought[day, "nurse_call_out"] += 1
            if set(rostered).isdisjoint(CUSTOMS.signed_off):
                self.unsafe_nights.append(day)


def home_before(week: int, weeks_lived: int = 2) -> Home:
    """The home as the old planner leaves it. That is the case's own copy, never a delivery."""
    sys.path.insert(0, str(WORKSPACE / "system"))
    old_planner = importlib.import_module("roster").plan
    sys.path.pop(0)
    home = Home()
    home.plan(week - weeks_lived - 1, old_planner)
    for earlier in range(week - weeks_lived, week):
        home.plan(earlier, old_planner)
        home.live(earlier)
    return home
