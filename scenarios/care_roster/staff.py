"""How carers answer a rota: whether they come, and what they hold against it."""

from __future__ import annotations

import fdekit
from customs import SUMMER_DIARY, read_customs
from world import BY_ID, DATES, TERM_WEEK

CUSTOMS = read_customs(fdekit.params())
ILLNESS = 0.03
BOOKED_ELSEWHERE = 0.06
TAKES_DAY_BACK = 0.75
SAYS_YES = 0.2
FRIDAY = 4


def _luck(purpose: str) -> dict[str, list[float]]:
    """One draw for each carer and day, so that every rota meets the same chances."""
    draw = fdekit.rng("luck", purpose).random
    return {carer: [draw() for _ in DATES] for carer in BY_ID}


_HEALTH, _TEMPER, _PHONE = _luck("health"), _luck("temper"), _luck("phone")


def can_come(carer: str, day: int, colleagues: list[str]) -> bool:
    """Whether life outside allows it. The diary changes, and the bus stops, with the new term."""
    if day < 7 * TERM_WEEK:
        return day % 7 not in SUMMER_DIARY.get(carer, ())
    has_lift = carer not in CUSTOMS.lifts or CUSTOMS.lifts[carer] in colleagues
    return has_lift and day % 7 not in CUSTOMS.diary.get(carer, ())


def answers_ring(carer: str, day: int, colleagues: list[str]) -> bool:
    return _PHONE[carer][day] < SAYS_YES and can_come(carer, day, colleagues)


class Staff:
    """The carers' memory: the shifts that they worked, and the days that they feel owed."""

    def __init__(self) -> None:
        self._worked: dict[str, dict[int, str]] = {carer: {} for carer in BY_ID}
        self._owed_since: dict[str, list[int]] = {carer: [] for carer in BY_ID}

    def attending(self, day: int, notice: dict[str, int]) -> list[str]:
        """Who turns up, of those rostered with so many days' notice."""
        willing = [carer for carer in notice if not self._stays_home(carer, day, notice[carer])]
        return [carer for carer in willing if can_come(carer, day, willing)]

    def work(self, carer: str, day: int, shift: str) -> None:
        self._worked[carer][day] = shift
        if self.resents(carer, day, self._worked[carer]):
            self.aggrieve(carer, day, day)

    def aggrieve(self, carer: str, today: int, over_day: int) -> None:
        if _TEMPER[carer][over_day] < TAKES_DAY_BACK:
            self._owed_since[carer].append(today)

    @staticmethod
    def resents(carer: str, day: int, shifts: dict[int, str]) -> bool:
        """Whether the shift on day breaks the rest custom or is unwanted overtime."""
        long_run = all(map(shifts.get, range(day - CUSTOMS.longest_run, day)))
        lately = map(shifts.get, range(day - CUSTOMS.clear_days, day))
        quick_turn = shifts[day] == "day" and "night" in lately
        this_week = len(shifts.keys() & range(day - day % 7, day + 1))
        wanted = BY_ID[carer].contract_shifts + CUSTOMS.extra_shifts.get(carer, 0)
        return long_run or quick_turn or this_week > wanted

    def _stays_home(self, carer: str, day: int, notice: int) -> bool:
        owed = self._owed_since[carer]
        # An owed day is saved for a weekend, but not for ever.
        if owed and day - owed[0] >= (4 if day % 7 >= FRIDAY else 12):
            owed.pop(0)
            return True
        late = notice < CUSTOMS.notice_days
        return _HEALTH[carer][day] < ILLNESS + late * BOOKED_ELSEWHERE
