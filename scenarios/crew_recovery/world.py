"""The airline: its timetable, its roster and each day's luck. Times are minutes after midnight."""

from __future__ import annotations

from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

import fdekit

PARAMS = fdekit.params()
GO_LIVE = date(2026, 11, 2)
HISTORY = [GO_LIVE - timedelta(days=n) for n in range(63, 7, -1)]
HELD_OUT = [GO_LIVE + timedelta(days=n) for n in range(28)]
REHEARSAL = [GO_LIVE + timedelta(days=n) for n in range(70, 84)]

BASES = {"ARD": "Ardmere", "KEL": "Kelsby"}
STANDBY_FROM = {"early": 300, "late": 690}
# Each captain is one step further round this cycle. A digit is the aircraft's place at its base.
CYCLE = ("E0", "E1", "E2", "L0", "OFF", "OFF", "SE", "SL", "L1", "L2", "OFF", "OFF")


class Route(NamedTuple):
    name: str
    minutes: int
    usual_pax: int
    mean_overrun: int


ROUTES = {
    "SKA": Route("Skarra", 150, 30, 4),
    "TOR": Route("Torvay", 160, 26, 12),
    "HES": Route("Hestness", 170, 34, 6),
    "NOR": Route("Norwick City", 175, 58, 18),
    "BRA": Route("Braddon", 185, 52, 5),
    "LYM": Route("Lymouth", 195, 46, 9),
}


class Rotation(NamedTuple):
    """Out and back from a base. overrun is how much longer than planned it really takes."""

    id: str
    tail: str
    base: str
    via: str
    std: int
    sta: int
    pax: int
    captain: str
    overrun: int


class Captain(NamedTuple):
    id: str
    base: str
    roster: str
    status: str
    standby_from: int | None


@cache
def _line(weekday: int, tail: str) -> list[tuple[str, int, int]]:
    rng = fdekit.rng("timetable", weekday, tail)
    while True:
        clock, line = rng.randrange(375, 415, 5), []
        for via in rng.sample(list(ROUTES), 4):
            line.append((via, clock, clock + ROUTES[via].minutes))
            clock = line[-1][2] + rng.randrange(35, 55, 5)
        if 1180 <= line[-1][2] <= 1230:
            return line


@cache
def captains_on(day: date) -> list[Captain]:
    rng, captains = fdekit.rng("captains", day), []
    for base in BASES:
        for n in range(len(CYCLE)):
            roster, luck = CYCLE[(n + day.toordinal()) % len(CYCLE)], rng.random()
            start = {"SE": STANDBY_FROM["early"], "SL": STANDBY_FROM["late"]}.get(roster)
            if start:
                status = "reserve"
            elif roster == "OFF":
                status = "volunteer" if luck < PARAMS["volunteer_rate"] else "off"
            else:
                status = "sick" if luck < PARAMS["absence_rate"] else "flying"
            captains.append(Captain(f"{base[0]}{n + 101}", base, roster, status, start))
    return captains


@cache
def rotations_on(day: date) -> list[Rotation]:
    """In order of departure, with the captains as rostered."""
    rng, rotations = fdekit.rng("rotations", day), []
    holder = {(c.base, c.roster): c.id for c in captains_on(day)}
    prefix = f"R{day:%y%m%d}"
    for base in BASES:
        for place in range(3):
            tail = f"FW-{base[0]}{'ABC'[place]}"
            for n, (via, std, sta) in enumerate(_line(day.weekday(), tail)):
                route = ROUTES[via]
                pax = round(route.usual_pax * rng.uniform(0.7, 1.2))
                overrun = min(60, int(rng.expovariate(1 / route.mean_overrun)))
                captain = holder[base, f"{'EELL'[n]}{place}"]
                name = f"{prefix}-{tail[3:]}{n + 1}"
                rotations.append(Rotation(name, tail, base, via, std, sta, pax, captain, overrun))
    return sorted(rotations, key=lambda rotation: rotation.std)
