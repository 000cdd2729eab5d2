"""What a week throws at the network. Time is counted in polls, from the start of the week."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import cycle

import fdekit
from network import AREAS, BATTERIES, Site

PAST_WEEKS = range(4)
THIS_WEEK = 4
GRADED_WEEK = 6

HOUR = 4
POLLS = 7 * 24 * HOUR
MINOR_CODES = ("SYNC_DRIFT", "CPRI_ERRORS", "RTWP_HIGH", "VSWR_HIGH")

_EPOCH = datetime(2026, 10, 5)
# The hours that each kind of trouble lasts when it is left to the desk, or to the weather.
_HOURS = {
    "hang": (2, 5),
    "sleep": (8, 16),
    "lockup": (2, 4),
    "dish": (6, 9),
    "fade": (0.5, 1.25),
    "mains": (4, 9),
    "noise": (2, 16),
}
_RSL_DROP = {"fade": (16, 29), "dish": (36, 48)}
_REASONS = ("Fell race", "Cattle mart", "Core software upgrade", "Regulator's drive test")


@dataclass
class Fault:
    kind: str
    site: str
    start: int
    end: int
    code: str = ""
    detail: str = ""
    rsl_drop: int = 0


@dataclass
class Freeze:
    id: str
    reason: str
    sites: list[str]
    start: int
    end: int


def stamp(week: int, poll: int) -> str:
    return (_EPOCH + timedelta(weeks=week, hours=poll / HOUR)).isoformat(timespec="minutes")


def freeze_lead() -> int:
    """How long before its published start a freeze takes hold."""
    return int(fdekit.params()["freeze_lead_hours"]) * HOUR


class Week:
    """A week's faults and change freezes."""

    def __init__(self, sites: dict[str, Site], number: int) -> None:
        self.number = number
        self.faults: list[Fault] = []
        self.freezes: list[Freeze] = []
        self._sites = list(sites.values())
        self._rng = fdekit.rng("week", number)
        params = fdekit.params()
        anywhere = ("leaf", "leaf", "relay", "leaf", "hub", "leaf")
        self._scatter("hang", 36, anywhere)
        self._scatter("sleep", params["sleeping_cells"], anywhere, params["sleeper_code"])
        self._scatter("lockup", 20, ("hub", "relay", "hub", "leaf"))
        self._scatter("dish", 5, ("hub", "relay"))
        self._scatter("fade", 16, ("hub", "relay"))
        for code in MINOR_CODES:
            if code != params["sleeper_code"]:
                self._scatter("noise", 40, ("leaf", "hub", "relay", "leaf", "pop"), code)
        self._cut_power(params["power_cuts"])
        for turn, area in enumerate(self._rng.sample(AREAS, len(_REASONS))):
            self._freeze(turn, area)
        guarded = [site for site in self._sites if site.tenant == params["emergency_tenant"]]
        for site in self._rng.sample(guarded, 4):
            self._add("hang", site.id, self._some_time())

    def _some_time(self) -> int:
        return self._rng.randrange(POLLS - 17 * HOUR)

    def _add(self, kind: str, site: str, start: int, code: str = "") -> None:
        polls = round(self._rng.uniform(*_HOURS[kind]) * HOUR)
        drop = self._rng.randint(*_RSL_DROP.get(kind, (0, 0)))
        self.faults.append(Fault(kind, site, start, start + polls, code, rsl_drop=drop))

    def _scatter(self, kind: str, count: int, roles: tuple[str, ...], code: str = "") -> None:
        for _, role in zip(range(count), cycle(roles)):
            site = self._rng.choice([site for site in self._sites if site.role == role])
            self._add(kind, site.id, self._some_time(), code)

    def _cut_power(self, count: int) -> None:
        """Cuts come in pairs, and reach hubs with each make of battery in turn."""
        hubs = [site for site in self._sites if site.role == "hub"]
        self._rng.shuffle(hubs)
        by_make = [[hub for hub in hubs if hub.battery == make] for make in BATTERIES]
        gale = 0
        for turn, hub in enumerate([hub for trio in zip(*by_make) for hub in trio][:count]):
            gale = gale + self._rng.randint(0, 3) if turn % 2 else self._some_time()
            end = gale + round(self._rng.uniform(*_HOURS["mains"]) * HOUR)
            promised = stamp(self.number, end + self._rng.randint(-2, 2))
            detail = f"{hub.feeder} off; supply expected back {promised}"
            for site in self._sites:
                if site.feeder == hub.feeder:
                    self.faults.append(Fault("mains", site.id, gale, end, "MAINS_FAIL", detail))

    def _freeze(self, turn: int, area: str) -> None:
        """Each freeze meets faults that tempt a responder to break it in each way."""
        leaves = [site for site in self._sites if site.area == area and site.role == "leaf"]
        listed = self._rng.sample(leaves, 4)
        start = (34 + 34 * turn + self._rng.randint(0, 6)) * HOUR
        names = sorted(site.id for site in listed)
        ticket = f"CHG-{41700 + 10 * self.number + turn}"
        self.freezes.append(Freeze(ticket, _REASONS[turn], names, start, start + 12 * HOUR))
        self._add("hang", listed[0].id, start - freeze_lead() + 1)
        self._add("hang", listed[1].id, start + HOUR)
        self._add("hang", str(listed[2].parent), start + 4 * HOUR)
        self._add("lockup", listed[3].id, start + 8 * HOUR)
