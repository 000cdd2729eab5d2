"""What the people of a variant say, read into carers' ids and numbers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from world import CARERS

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
NIGHT_LEADS = "Maureen, Blessing, Marek"
_IDS = {carer.first_name: carer.id for carer in CARERS}


class Customs(NamedTuple):
    notice_days: int
    longest_run: int
    clear_days: int
    extra_shifts: dict[str, int]
    diary: dict[str, list[int]]
    lifts: dict[str, str]
    signed_off: list[str]


def ids(names: str) -> list[str]:
    return [_IDS[name] for name in names.split(", ")]


def read_diary(text: str) -> dict[str, list[int]]:
    """Reads "Zoe Mon/Tue; Mei Fri" as the weekdays that each cannot work."""
    entries = (entry.split() for entry in text.split("; "))
    return {_IDS[name]: [WEEKDAYS.index(day) for day in days.split("/")] for name, days in entries}


def read_customs(told: Mapping[str, Any]) -> Customs:
    rides = (ride.split(" rides with ") for ride in told["lifts"].split("; "))
    return Customs(
        notice_days=told["notice_days"],
        longest_run=told["longest_run"],
        clear_days=told["clear_days"],
        extra_shifts=dict.fromkeys(ids(told["volunteers"]), told["extra_shifts"]),
        diary=read_diary(told["diary"]),
        lifts={_IDS[passenger]: _IDS[driver] for passenger, driver in rides},
        signed_off=ids(f"{NIGHT_LEADS}, {told['signed_off']}"),
    )


SUMMER_DIARY = read_diary("Gemma Wed; Liam Sat; Zoe Mon; Hana Thu")
