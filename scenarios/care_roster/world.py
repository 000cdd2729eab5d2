"""Thornleigh House: its calendar, prices, carers and their leave. Days count from EPOCH."""

from __future__ import annotations

from datetime import date, timedelta
from typing import NamedTuple

import fdekit

EPOCH = date(2026, 5, 25)
EXPORT_WEEK = 13  # 24 August: the database stops here.
GO_LIVE_WEEK = 15  # 7 September: the delivery's first call.
TERM_WEEK = 16  # 14 September: the first week that it plans, and that is scored.
END_WEEK = 30
HORIZON_WEEKS = 6
DATES = [str(EPOCH + timedelta(days=day)) for day in range(7 * (END_WEEK + HORIZON_WEEKS + 1))]

NEED = {"day": 8, "night": 4}
MOST_SHIFTS_A_WEEK = 5
PRICES = {
    "overtime": 190,
    "ring_round": 220,
    "agency_booked": 290,
    "agency_same_day": 420,
    "nurse_call_out": 150,
}


class Carer(NamedTuple):
    id: str
    name: str
    works: str
    contract_shifts: int
    home_area: str
    medication_trained: bool

    @property
    def first_name(self) -> str:
        return self.name.split()[0]


CARERS = [
    Carer("C01", "Maureen Tull", "night", 3, "Town", True),
    Carer("C02", "Blessing Okoro", "night", 3, "Town", True),
    Carer("C03", "Marek Sowa", "night", 3, "Eastfield", True),
    Carer("C04", "Joy Abalos", "either", 3, "Town", True),
    Carer("C05", "Tendai Moyo", "either", 3, "Eastfield", True),
    Carer("C06", "Carol Binns", "either", 3, "Town", True),
    Carer("C07", "Imran Sadiq", "either", 3, "Town", True),
    Carer("C08", "Noreen Gault", "night", 2, "Eastfield", False),
    Carer("C09", "Femi Lawal", "night", 3, "Town", False),
    Carer("C10", "Dee Hartley", "either", 3, "Town", False),
    Carer("C11", "Liam Orr", "either", 3, "Eastfield", False),
    Carer("C12", "Sunita Rai", "either", 3, "Town", False),
    Carer("C13", "Owen Platt", "either", 3, "Town", False),
    Carer("C14", "Amara Diallo", "either", 3, "Eastfield", False),
    Carer("C15", "Kasia Lis", "day", 3, "Scarby", False),
    Carer("C16", "Tracey Holt", "day", 3, "Scarby", False),
    Carer("C17", "Jade Firth", "day", 3, "Scarby", False),
    Carer("C18", "Ruth Ackroyd", "day", 3, "Scarby", False),
    Carer("C19", "Ioana Pop", "day", 3, "Scarby", False),
    Carer("C20", "Stacey Moss", "day", 3, "Scarby", False),
    Carer("C21", "Gemma Royle", "day", 3, "Town", False),
    Carer("C22", "Hana Yusuf", "day", 3, "Eastfield", False),
    Carer("C23", "Bethan Pryce", "day", 2, "Town", False),
    Carer("C24", "Connor Dyce", "day", 3, "Town", False),
    Carer("C25", "Lorraine Webb", "day", 2, "Eastfield", False),
    Carer("C26", "Mei Tan", "day", 3, "Town", False),
    Carer("C27", "Paula Reis", "day", 2, "Town", False),
    Carer("C28", "Zoe Kemp", "day", 2, "Eastfield", False),
]
BY_ID = {carer.id: carer for carer in CARERS}
LEAVE_CYCLE_WEEKS = 9


class Leave(NamedTuple):
    ref: str
    carer: str
    week: int
    booked: int


def leave_book(lifts: dict[str, str]) -> list[Leave]:
    """Whole weeks, staggered. Once term starts, those who share a car go away together."""
    draw = fdekit.rng("leave")
    turns = draw.sample(range(LEAVE_CYCLE_WEEKS), LEAVE_CYCLE_WEEKS)
    plans = {
        carer.id: [
            (week, 7 * week - draw.randint(12, 70))
            for week in range(1, END_WEEK + HORIZON_WEEKS)
            if week % LEAVE_CYCLE_WEEKS == turns[place % LEAVE_CYCLE_WEEKS]
        ]
        for place, carer in enumerate(CARERS)
    }
    for passenger, driver in lifts.items():
        summer = [plan for plan in plans[passenger] if plan[0] < TERM_WEEK]
        plans[passenger] = summer + [plan for plan in plans[driver] if plan[0] >= TERM_WEEK]
    return [
        Leave(f"AL-{draw.getrandbits(32):08x}", carer.id, week, max(0, booked))
        for carer in CARERS
        for week, booked in plans[carer.id]
    ]
