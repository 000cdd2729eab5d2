"""The hotel as it really is: each night's book, who turns up, and who rings on the day."""

from __future__ import annotations

from datetime import date, timedelta
from functools import cache
from random import Random
from typing import Any, NamedTuple

import fdekit

PARAMS = fdekit.params()
ROOMS = 150
FIRST_NIGHT, TODAY = date(2026, 10, 12), date(2027, 2, 15)
GO_LIVE, END = date(2027, 3, 1), date(2027, 6, 21)
CREW_MOVES = "2027-03-15"

AGENCIES = ("Corvus Travel", "Wayfarer Desk")
FIRMS = (*AGENCIES, "Dunlin Avionics", "Pellam Freight")
OLD_SERIES = ("Alder Coaches", "Heritage Rail Tours")
NEW_SERIES = ("Meridian Cruises", "Pennant Sports Travel")
ACCESS_CODES = ("RIS", "LVL", "VFA")
REQUESTS = ("",) * 22 + ("HFL", "QUI", "COT", "FTH", "SHT", "LCO", *ACCESS_CODES)
EVENT_NAMES = ("Trade fair", "Medical congress", "Stadium concert", "Cup tie", "Motor show")
CITYWIDE_NO_SHOWS = 0.3  # as a share of the usual rate
VOUCHERS_UNUSED = 0.42


class Channel(NamedTuple):
    rate_code: str
    rate: int
    no_show: float
    midweek: float  # weights in the mix
    weekend: float


CHANNELS = {
    "direct": Channel("FLEX", 139, 0.04, 0.6, 0.8),
    "corporate": Channel("NEG", 104, 0.08, 1.0, 0.2),
    "roomly": Channel("PAYLATER", 124, 0.32, 1.0, 1.8),
    "skylink": Channel("VOUCHER", 92, 0.01, 1.0, 1.0),
    "atlasbeds": Channel("VOUCHER", 96, 0.01, 1.0, 1.0),
}


class Event(NamedTuple):
    night: str
    name: str
    attendance: int
    status: str


class Booking(NamedTuple):
    record: dict[str, Any]  # all that the hotel's system knows in the morning
    arrived: int  # rooms
    crew: bool = False


class Night(NamedTuple):
    day: str
    citywide: bool
    stayovers: int
    bookings: list[Booking]
    same_day_demand: int
    same_day_rate: int


def days(first: date, end: date) -> list[date]:
    return [first + timedelta(n) for n in range((end - first).days)]


@cache
def event_on(day: date) -> Event | None:
    rng = fdekit.rng("event", day)
    if rng.random() > 0.33:
        return None
    status = "cancelled" if rng.random() < 0.12 else "confirmed"
    return Event(str(day), rng.choice(EVENT_NAMES), rng.randrange(3000, 38000, 500), status)


@cache
def blocks_on(day: date) -> list[tuple[str, int]]:
    rng = fdekit.rng("blocks", day)
    chances = [(name, 0.3 if day < GO_LIVE else 0.08) for name in OLD_SERIES]
    chances += [(name, 0.0 if day < GO_LIVE else 0.4) for name in NEW_SERIES]
    return [(name, rng.randint(18, 30)) for name, odds in chances if rng.random() < odds][:2]


@cache
@fdekit.per_world
def season() -> list[Night]:
    """The held-out nights."""
    return [night_of(day) for day in days(GO_LIVE, END)]


def night_of(day: date) -> Night:
    rng, event = fdekit.rng("night", day), event_on(day)
    citywide = bool(
        event and event.status == "confirmed" and event.attendance >= PARAMS["citywide_from"]
    )
    stayovers = rng.randint(34, 50)
    bookings = [_block(rng, day, *block) for block in blocks_on(day)]
    bookings += [_crew(rng, day) for _ in range(2)]
    unsold = rng.randint(0, 6)
    singles = ROOMS - unsold - stayovers - sum(booking.record["rooms"] for booking in bookings)
    # Flight banks and promotions come in lumps, so one night's mix says little about the next.
    weights = [
        (channel.weekend if day.weekday() >= 4 else channel.midweek) * (0.04 + rng.random() ** 3)
        for channel in CHANNELS.values()
    ]
    mix = rng.choices(list(CHANNELS), weights, k=singles)
    bookings += [_single(rng, day, channel, citywide) for channel in mix]
    rng.shuffle(bookings)
    prefix = f"L{day:%y%m%d}-"
    for number, booking in enumerate(bookings, 100):
        booking.record["id"] = f"{prefix}{number}"
    demand = rng.randint(28, 60) if citywide or rng.random() < 0.85 else rng.randint(2, 14)
    rate = rng.randint(235, 275) if citywide else rng.randint(150, 185)
    return Night(str(day), citywide, stayovers, bookings, demand, rate)


@cache
def _days_before(day: date, lead: int) -> str:
    return str(day - timedelta(lead))


def _record(channel: str, rate_code: str, rate: int, booked_on: str, **rest: Any) -> dict[str, Any]:
    return {
        "id": "",
        "channel": channel,
        "rate_code": rate_code,
        "rate": rate,
        "booked_on": booked_on,
        "account": "",
        "rooms": 1,
        "room_type": "STD",
        "requests": "",
        "member": False,
        **rest,
    }


def _block(rng: Random, day: date, account: str, rooms: int) -> Booking:
    if account in OLD_SERIES:
        pickup = rng.uniform(0.7, 0.9)
    elif account == PARAMS["firm_series"]:
        pickup = rng.uniform(0.96, 1.0)
    else:
        pickup = rng.uniform(0.35, 0.55)
    record = _record("group", "GRP", 99, _days_before(day, 150), account=account, rooms=rooms)
    return Booking(record, round(rooms * pickup))


def _crew(rng: Random, day: date) -> Booking:
    moved = str(day) >= CREW_MOVES
    code, account = ("NEG", PARAMS["crew_agency"]) if moved else ("CREW", "Northline Air")
    rooms = rng.randint(2, 5)
    record = _record("corporate", code, 79, _days_before(day, 14), account=account, rooms=rooms)
    return Booking(record, rooms, crew=True)


def _single(rng: Random, day: date, name: str, citywide: bool) -> Booking:
    channel, draw = CHANNELS[name], rng.random
    lead = 1 + int(55 * draw() ** 2)
    rate = channel.rate + int(draw() * 21) - 10
    record = _record(name, channel.rate_code, rate, _days_before(day, lead))
    record["requests"] = REQUESTS[int(draw() * len(REQUESTS))]
    no_show = channel.no_show
    if name in ("direct", "corporate"):
        record["member"] = draw() < 0.35
        if record["requests"] in ACCESS_CODES:
            record["room_type"] = "ACC"
    if name == "corporate":
        record["account"] = FIRMS[int(draw() * len(FIRMS))]
    elif name == PARAMS["absent_channel"]:
        no_show = VOUCHERS_UNUSED
    elif name == "roomly" and record["booked_on"] >= PARAMS["card_rule_from"]:
        no_show = CHANNELS["direct"].no_show
    elif name == "roomly" and lead >= 21:
        no_show = 0.6
    return Booking(record, int(draw() >= no_show * (CITYWIDE_NO_SHOWS if citywide else 1)))
