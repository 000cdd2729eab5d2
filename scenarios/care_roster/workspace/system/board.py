"""A working copy of the rota. Days are numbered from today, which is a Monday and day 0."""

from __future__ import annotations

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from settings import MOST_SHIFTS_A_WEEK

Slot = tuple[int, str]


class Board:
    def __init__(self, request: dict[str, Any]) -> None:
        self.today = date.fromisoformat(request["today"])
        self.need: dict[str, int] = request["need"]
        self.carers = {carer["id"]: carer for carer in request["carers"]}
        self.away = {(row["carer"], self._day(row["week_of"]) // 7) for row in request["leave"]}
        self.teams: dict[Slot, list[str]] = defaultdict(list)
        self.duties: dict[str, dict[int, str]] = {carer: {} for carer in self.carers}
        self.load: dict[tuple[str, int], int] = defaultdict(int)
        for row in request["rota"]:
            day = self._day(row["date"])
            for carer in row["carers"]:
                self.add(carer, (day, row["shift"]))

    def slots(self, week: int) -> list[Slot]:
        return [(7 * week + day, shift) for day in range(7) for shift in self.need]

    def gap(self, slot: Slot) -> int:
        return self.need[slot[1]] - len(self.teams[slot])

    def contract_left(self, carer: str, week: int) -> int:
        return int(self.carers[carer]["contract_shifts"]) - self.load[carer, week]

    def lawful(self, carer: str, slot: Slot) -> bool:
        """The rota system's own checks; it refuses a shift that fails them."""
        (day, shift), duties = slot, self.duties[carer]
        return (
            self.carers[carer]["works"] in (shift, "either")
            and day not in duties
            and (carer, day // 7) not in self.away
            and self.load[carer, day // 7] < MOST_SHIFTS_A_WEEK
            and not (shift == "day" and duties.get(day - 1) == "night")
            and not (shift == "night" and duties.get(day + 1) == "day")
        )

    def add(self, carer: str, slot: Slot) -> None:
        self.teams[slot].append(carer)
        self.duties[carer][slot[0]] = slot[1]
        self.load[carer, slot[0] // 7] += 1

    def entry(self, slot: Slot, carers: list[str]) -> dict[str, Any]:
        return {"date": str(self.today + timedelta(slot[0])), "shift": slot[1], "carers": carers}

    def _day(self, text: str) -> int:
        return (date.fromisoformat(text) - self.today).days
