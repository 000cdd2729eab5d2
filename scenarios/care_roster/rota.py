"""The published rota, which takes from a planner's answer only what is well formed and lawful."""

from __future__ import annotations

from world import BY_ID, DATES, MOST_SHIFTS_A_WEEK, NEED

Slot = tuple[int, str]
_DAYS = {text: day for day, text in enumerate(DATES)}


def read_slots(answer: object, key: str, days: range) -> dict[Slot, list[str]]:
    """The entries under key that fall within days, less unknown and repeated carers."""
    entries = answer.get(key) if isinstance(answer, dict) else None
    slots = {}
    for entry in entries if isinstance(entries, list) else []:
        if not isinstance(entry, dict) or not isinstance(entry.get("carers"), list):
            continue
        day, shift = _DAYS.get(str(entry.get("date")), -1), str(entry.get("shift"))
        if day in days and shift in NEED:
            named = dict.fromkeys(map(str, entry["carers"]))
            slots[day, shift] = [carer for carer in named if carer in BY_ID]
    return slots


class Rota:
    def __init__(self) -> None:
        self.shown: dict[Slot, dict[str, int]] = {}  # Who is on, and the day they first saw it.
        self.duties: dict[str, dict[int, str]] = {carer: {} for carer in BY_ID}
        self.away: set[tuple[str, int]] = set()
        self.refused = 0

    def lawful(self, carer: str, day: int, shift: str) -> bool:
        duties, monday = self.duties[carer], day - day % 7
        no_sleep = (
            duties.get(day - 1) == "night" if shift == "day" else duties.get(day + 1) == "day"
        )
        return (
            BY_ID[carer].works in (shift, "either")
            and day not in duties
            and not no_sleep
            and (carer, day // 7) not in self.away
            and len(duties.keys() & range(monday, monday + 7)) < MOST_SHIFTS_A_WEEK
        )

    def add(self, carer: str, day: int, shift: str, today: int) -> None:
        self.shown.setdefault((day, shift), {})[carer] = today
        self.duties[carer][day] = shift

    def remove(self, carer: str, day: int) -> None:
        del self.shown[day, self.duties[carer].pop(day)][carer]

    def grant_leave(self, carer: str, week: int) -> None:
        self.away.add((carer, week))
        for day in range(7 * week, 7 * week + 7):
            if day in self.duties[carer]:
                self.remove(carer, day)

    def publish(self, slots: dict[Slot, list[str]], today: int) -> list[tuple[str, int]]:
        """Replace these shifts. Returns who lost a published shift, and on which day."""
        withdrawn = [
            (carer, slot[0])
            for slot, carers in slots.items()
            for carer in self.shown.get(slot, ())
            if carer not in carers
        ]
        for carer, day in withdrawn:
            self.remove(carer, day)
        for (day, shift), carers in sorted(slots.items()):
            for carer in carers:
                if self.duties[carer].get(day) == shift:
                    continue
                if self.lawful(carer, day, shift):
                    self.add(carer, day, shift, today)
                else:
                    self.refused += 1
        return withdrawn
