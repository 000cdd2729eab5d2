"""The past: the plant as it was run, by ordering a part when its alarm sounded."""

from __future__ import annotations

from collections import Counter

from plant import Plant

ALARMS = {"brake": 295, "bearing": 9.4, "seal": 15.3}


def plant_before(week: int) -> Plant:
    """The plant at the end of the weekend before this week."""
    plant = Plant()
    while plant.week < week - 1:
        plant.work_week()
        alarmed = [c for c in plant.components.values() if (c.readings[-1] or 0) >= ALARMS[c.kind]]
        wanted = Counter(component.part for component in alarmed)
        wanted.subtract(plant.shelf)
        wanted.subtract(part for part, _, arrives in plant.orders if arrives > plant.week)
        plant.carry_out([component.id for component in alarmed], list(wanted.elements()), [])
    return plant
