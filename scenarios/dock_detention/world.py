"""What really happens at the docks: who ships, who hauls, and when each truck comes and goes."""

from __future__ import annotations

import math
import random
from datetime import date, datetime, time
from functools import cache
from typing import NamedTuple

import fdekit
from clocks import FIRST_DAY, minutes, to_utc


class Terms(NamedTuple):
    free_minutes: int
    hourly_usd: int
    cap_usd: int


class Site(NamedTuple):
    account: str
    city: str
    state: str
    feed: str


class Booking(NamedTuple):
    slot: datetime
    entered_by: str
    confirmation: str | None


class Stop(NamedTuple):
    id: str
    site: Site
    carrier: str
    live: bool
    bookings: list[Booking]
    appointment: datetime  # the slot that the site agreed to
    turned_away: datetime | None  # an earlier try at the gate
    arrived: datetime
    left: datetime
    exit_scanned: bool
    geofence: tuple[datetime, datetime] | None
    upload_days: int
    sent_twice: bool


# As keyed into the TMS; riders have since changed some.
ACCOUNTS = {
    "Kettle Creek Foods": Terms(120, 75, 450),
    "Brandvold Paper": Terms(120, 60, 360),
    "Ostrander Home": Terms(120, 80, 480),
    "Quillfield Beverage": Terms(90, 70, 420),
    "Marlowe Pet Supply": Terms(120, 65, 390),
    "Dunmore Plastics": Terms(120, 75, 450),
    "Halvard Grocers": Terms(120, 85, 510),
    "Tessaly Tile": Terms(90, 60, 360),
    "Wickliffe Seed": Terms(120, 70, 420),
}
ON_HOLD = ("Ostrander Home", "Halvard Grocers")

STATE_ZONES = {
    state: f"America/{city}"
    for city, states in {
        "New_York": "OH PA GA",
        "Chicago": "IA IL MO",
        "Denver": "CO UT",
        "Phoenix": "AZ",
        "Los_Angeles": "NV CA",
    }.items()
    for state in states.split()
}
SITES = [
    Site("Kettle Creek Foods", "Cedar Rapids", "IA", "guard_log"),
    Site("Kettle Creek Foods", "Allentown", "PA", "portico"),
    Site("Brandvold Paper", "Joliet", "IL", "yardeye"),
    Site("Brandvold Paper", "Tolleson", "AZ", "portico"),
    Site("Ostrander Home", "Groveport", "OH", "yardeye"),
    Site("Ostrander Home", "Sparks", "NV", "portico"),
    Site("Quillfield Beverage", "Aurora", "CO", "yardeye"),
    Site("Quillfield Beverage", "Springfield", "MO", "portico"),
    Site("Marlowe Pet Supply", "Joplin", "MO", "yardeye"),
    Site("Marlowe Pet Supply", "Ogden", "UT", "portico"),
    Site("Dunmore Plastics", "Toledo", "OH", "yardeye"),
    Site("Dunmore Plastics", "Fontana", "CA", "guard_log"),
    Site("Halvard Grocers", "McDonough", "GA", "portico"),
    Site("Halvard Grocers", "Goodyear", "AZ", "yardeye"),
    Site("Tessaly Tile", "Rochelle", "IL", "yardeye"),
    Site("Tessaly Tile", "Carlisle", "PA", "portico"),
    Site("Wickliffe Seed", "Ankeny", "IA", "yardeye"),
    Site("Wickliffe Seed", "Greeley", "CO", "guard_log"),
]
CARRIERS = [
    "Amsel Trucking",
    "Bitterroot Express",
    "Corliss & Sons",
    "Dry Fork Transport",
    "Eberly Lines",
    "Fennimore Freight",
    "Gannet Carriers",
    "Hoyt Brothers",
    "Ironquill Haulage",
]
SHARES_ELD = frozenset(CARRIERS[::2])

# Minutes after the appointment: early, on the dot, a little late, hopeless.
ARRIVALS = {(-110, -6): 36, (-5, 12): 36, (13, 60): 21, (61, 240): 7}


def zone_of(site: Site) -> str:
    return STATE_ZONES[site.state]


@cache
def stops_on(day: date) -> list[Stop]:
    """The stops tendered for a day."""
    draw = fdekit.rng("stops", day)
    first = 410_000 + 100 * (day - FIRST_DAY).days
    count = draw.randint(32, 40) if day.weekday() < 5 else draw.randint(9, 14)
    return [_stop(f"ST{first + n}", day, draw) for n in range(count)]


def _stop(stop_id: str, day: date, draw: random.Random) -> Stop:
    place = draw.randrange(len(SITES))
    site = SITES[place]
    # Carriers keep to their lanes, so a bad clock at a site looks like a bad carrier.
    carrier = CARRIERS[(place + draw.choice((0, 0, 0, 1, 4))) % len(CARRIERS)]
    tendered = datetime.combine(day, time(draw.randint(5, 20), draw.choice((0, 30))))
    bookings = [Booking(to_utc(tendered, zone_of(site)), "tender", _confirmation(draw))]
    if draw.random() < 0.2:
        moved = bookings[0].slot + minutes(draw.choice((-120, 90, 120, 180, 240)))
        bookings.append(Booking(moved, "dispatch", _confirmation(draw)))
    appointment = bookings[-1].slot

    (span,) = draw.choices(list(ARRIVALS), list(ARRIVALS.values()))
    lateness = draw.randint(*span)
    arrived, turned_away = appointment + minutes(lateness), None
    if abs(lateness) > 20 and draw.random() < 0.45:
        eta = appointment + minutes(15 * round(lateness / 15))
        bookings.append(Booking(eta, "dispatch", draw.choice((None, None, "", "TBD", "N/A"))))
    if lateness < -70 and draw.random() < 0.5:
        arrived, turned_away = appointment + minutes(draw.randint(-20, 10)), arrived

    live = draw.random() < 0.9
    worked = draw.lognormvariate(math.log(160), 0.5) if live else draw.randint(480, 1500)
    left = max(arrived, appointment) + minutes(worked)
    geofence = (arrived - minutes(draw.randint(2, 9)), left + minutes(draw.randint(2, 7)))
    return Stop(
        id=stop_id,
        site=site,
        carrier=carrier,
        live=live,
        bookings=bookings,
        appointment=appointment,
        turned_away=turned_away,
        arrived=arrived,
        left=left,
        exit_scanned=draw.random() < 0.87,
        geofence=geofence if live and carrier in SHARES_ELD else None,
        upload_days=draw.choice((0, 0, 1, 2)),
        sent_twice=draw.random() < 0.06,
    )


def _confirmation(draw: random.Random) -> str:
    return f"C{draw.randint(100_000, 999_999)}"
