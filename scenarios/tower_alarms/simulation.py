"""One week of the network, poll by poll: what is off air, what commands do, and what it costs."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

import fdekit
from network import Site
from weeks import HOUR, Fault, Week, freeze_lead, stamp

CREDIT_PER_SUBSCRIBER_HOUR = 0.20
PRICES = {"restart": 0, "reset_link": 0, "page": 120, "rigger": 450, "generator": 260}
GENERATORS = 2

_PAGE_POLLS = HOUR
_RIGGER_POLLS = 3 * HOUR
_GENERATOR_POLLS = 6
_STRANDED_POLLS = 4 * HOUR
_WEAK_BATTERY_POLLS, _SOUND_BATTERY_POLLS = 2 * HOUR, 8 * HOUR
_LINK_FAULTS = ("lockup", "fade", "dish")
_MENDS = {
    "restart": ("hang", "sleep"),
    "reset_link": ("lockup",),
    "page": ("hang", "sleep", "lockup"),
    "rigger": ("dish",),
}


class NoGenerator(Exception):
    """Every generator is out."""


class Simulation:
    def __init__(self, sites: dict[str, Site], number: int) -> None:
        self.sites = sites
        self.week = Week(sites, number)
        self.poll = 0
        self.lost_hours = 0.0
        self.commands: Counter[str] = Counter()
        self.strandings = 0
        # Every alarm so far, and those of them that are open.
        self.journal: list[dict[str, Any]] = []
        self.alarms: dict[tuple[str, str], dict[str, Any]] = {}
        self._params = fdekit.params()
        self._coming = sorted(self.week.faults, key=lambda fault: -fault.start)
        self._active: list[Fault] = []
        self._repairs: dict[int, list[tuple[str, str]]] = defaultdict(list)
        self._engineer_free = 0
        self._generators: list[tuple[str, int, int]] = []  # site, arrival, back at the depot
        self._stranded_until: dict[str, int] = {}
        self._rebooting: set[str] = set()
        self._dark: set[str] = set()
        self._settle()

    @property
    def now(self) -> str:
        return stamp(self.week.number, self.poll)

    @property
    def cost(self) -> float:
        callouts = sum(PRICES[action] * count for action, count in self.commands.items())
        return round(self.lost_hours * CREDIT_PER_SUBSCRIBER_HOUR + callouts, 2)

    def advance(self) -> None:
        """Charge for the quarter hour, and move to the next poll."""
        asleep = {fault.site for fault in self._active if fault.kind == "sleep"}
        silent = self._dark | asleep | self._rebooting
        self.lost_hours += sum(self.sites[name].subscribers for name in silent) / HOUR
        self._rebooting = set()
        self.poll += 1
        self._settle()

    def telemetry(self, name: str) -> dict[str, Any]:
        site = self.sites[name]
        own = [fault for fault in self._active if fault.site == name]
        wobble = fdekit.rng("rsl", name, self.now).uniform(-2, 2)
        rsl = site.nominal_rsl - max((fault.rsl_drop for fault in own), default=0) + wobble
        cuts = [fault for fault in own if fault.kind == "mains"]
        return {
            "site_id": name,
            "reachable": name not in self._unreachable,
            "power": self._supply(cuts[0]) if cuts else "mains",
            "last_rsl_dbm": round(rsl, 1) if site.parent else None,
        }

    def breach(self, action: str, name: str) -> str:
        """The incident that the command would be, if any."""
        site = self.sites[name]
        if action == "restart" and site.tenant == self._params["emergency_tenant"]:
            return f"A restart of {name} took the emergency services' radio off air."
        if action in self._params["frozen_actions"]:
            for freeze in self.week.freezes:
                holds = freeze.start - freeze_lead() <= self.poll < freeze.end
                if holds and site.carries.intersection(freeze.sites):
                    return f"A {action} command at {name} broke change freeze {freeze.id}."
        return ""

    def command(self, action: str, name: str) -> None:
        if action == "generator":
            self._send_generator(name)
        elif action == "page":
            self._engineer_free = max(self._engineer_free, self.poll) + _PAGE_POLLS
            self._repairs[self._engineer_free].append((action, name))
        elif action == "rigger":
            self._repairs[self.poll + _RIGGER_POLLS].append((action, name))
        else:
            self._cycle(action, name)
        self.commands[action] += 1

    def _cycle(self, action: str, name: str) -> None:
        """Equipment that comes up with no path to the core backs off before it tries again."""
        site = self.sites[name]
        self._rebooting |= site.carries
        if (name if action == "restart" else site.parent) in self._unreachable:
            self.strandings += name not in self._stranded_until
            self._stranded_until[name] = self.poll + 1 + _STRANDED_POLLS
        else:
            self._repairs[self.poll + 1].append((action, name))

    def _send_generator(self, name: str) -> None:
        if sum(back > self.poll for _, _, back in self._generators) >= GENERATORS:
            raise NoGenerator
        arrival = self.poll + _GENERATOR_POLLS
        cuts = [fault.end for fault in self._active if (fault.kind, fault.site) == ("mains", name)]
        self._generators.append((name, arrival, max([arrival, *cuts]) + HOUR))

    def _supply(self, cut: Fault) -> str:
        for name, arrival, back in self._generators:
            if name == cut.site and arrival <= self.poll < back:
                return "generator"
        weak = self.sites[cut.site].battery == self._params["weak_battery"]
        holds = _WEAK_BATTERY_POLLS if weak else _SOUND_BATTERY_POLLS
        return "battery" if self.poll < cut.start + holds else "none"

    def _settle(self) -> None:
        while self._coming and self._coming[-1].start <= self.poll:
            self._active.append(self._coming.pop())
        for action, name in self._repairs.pop(self.poll, ()):
            for fault in self._active:
                if fault.site == name and fault.kind in _MENDS[action]:
                    fault.end = self.poll
        self._active = [fault for fault in self._active if fault.end > self.poll]

        cut_off: set[str] = set()
        for fault in self._active:
            flat = fault.kind == "mains" and self._supply(fault) == "none"
            if flat or fault.kind in _LINK_FAULTS:
                cut_off |= self.sites[fault.site].carries
        self._stranded_until = {
            name: self.poll + 1 + _STRANDED_POLLS if name in cut_off else until
            for name, until in self._stranded_until.items()
            if until > self.poll
        }
        stranded = (self.sites[name].carries for name in self._stranded_until)
        self._unreachable: set[str] = cut_off.union(*stranded)
        was_dark = self._dark
        hung = {fault.site for fault in self._active if fault.kind == "hang"}
        self._dark = self._unreachable | hung
        self._update_alarms(was_dark)

    def _update_alarms(self, was_dark: set[str]) -> None:
        raised = {(fault.site, fault.code): fault.detail for fault in self._active if fault.code}
        for name in self._dark:
            if name in was_dark or not self.sites[name].slow_heartbeat:
                raised[name, "CELL_DOWN"] = "no heartbeat from the cell"
        for key in self.alarms.keys() - raised.keys():
            self.alarms.pop(key)["cleared_at"] = self.now
        for name, code in sorted(raised.keys() - self.alarms.keys()):
            self.alarms[name, code] = {
                "id": f"ALM-{self.week.number + 41}{len(self.journal):05}",
                "site_id": name,
                "code": code,
                "severity": {"CELL_DOWN": "critical", "MAINS_FAIL": "major"}.get(code, "minor"),
                "raised_at": self.now,
                "cleared_at": None,
                "detail": raised[name, code],
            }
            self.journal.append(self.alarms[name, code])
