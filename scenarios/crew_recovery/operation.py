"""Flies a run of days under a planner, carrying each captain's rest into the next morning."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple

import rules
from world import PARAMS, Captain, Rotation, captains_on, rotations_on

Planner = Callable[[dict[str, Any]], object]


class Movement(NamedTuple):
    rotation: Rotation
    captain: str | None
    late: int
    cancelled: str


class Release(NamedTuple):
    """When a captain went off duty, and whether crew control had changed that duty."""

    minute: int
    changed: bool


@dataclass
class Day:
    when: date
    snapshot: dict[str, Any]
    movements: list[Movement] = field(default_factory=list)
    releases: dict[str, Release] = field(default_factory=dict)
    breaches: list[str] = field(default_factory=list)
    spend: Counter[str] = field(default_factory=Counter)


def operate(days: list[date], planner: Planner, extras: list[Captain]) -> Iterator[Day]:
    yesterday: dict[str, Release] = {}
    for when in days:
        crew = {captain.id: captain for captain in captains_on(when) + extras}
        day = Day(when, _snapshot(when, crew, yesterday))
        day.spend["extra reserves"] = len(extras) * PARAMS["reserve_gbp"]
        _fly(day, crew, _accepted(planner(day.snapshot), when, crew), yesterday)
        yield day
        # An extra reserve is a different, rested person each day.
        yesterday = {c: r for c, r in day.releases.items() if crew[c] not in extras}


def _snapshot(when: date, crew: dict[str, Captain], last: dict[str, Release]) -> dict[str, Any]:
    def listed(day: date, absent: set[str]) -> list[dict[str, Any]]:
        shown = Rotation._fields[:-2]
        return [
            dict(zip(shown, r), captain=None if r.captain in absent else r.captain)
            for r in rotations_on(day)
        ]

    tomorrow = when + timedelta(days=1)
    next_roster = {captain.id: captain.roster for captain in captains_on(tomorrow)}
    return {
        "date": when.isoformat(),
        "today": listed(when, {c.id for c in crew.values() if c.status == "sick"}),
        "tomorrow": listed(tomorrow, set()),
        "captains": [
            {
                **c._asdict(),
                "roster_tomorrow": next_roster.get(c.id, "OFF"),
                "last_off_duty": last[c.id].minute - 1440 if c.id in last else None,
                "last_duty_changed": c.id in last and last[c.id].changed,
            }
            for c in crew.values()
        ],
    }


def _accepted(answer: object, when: date, crew: dict[str, Captain]) -> dict[str, str | None]:
    """The part of an answer that the desk can act on: open rotations, and captains it may use."""
    if not isinstance(answer, dict):
        return {}
    usable = [None, *(c.id for c in crew.values() if c.status not in ("sick", "off"))]
    return {
        r.id: answer[r.id]
        for r in rotations_on(when)
        if crew[r.captain].status == "sick" and answer.get(r.id, "") in usable
    }


def _fly(
    day: Day, crew: dict[str, Captain], plan: dict[str, str | None], last: dict[str, Release]
) -> None:
    season, rotations = rules.season_of(day.when), rotations_on(day.when)
    duties: dict[str, list[Rotation]] = {}
    for r in rotations:
        who = plan.get(r.id) if crew[r.captain].status == "sick" else r.captain
        if who:
            duties.setdefault(who, []).append(r)
        else:
            day.movements.append(Movement(r, None, 0, "planned" if r.id in plan else "uncovered"))

    changed = set(plan.values())
    reported = {c: _report(crew[c], duty, last.get(c), season) for c, duty in duties.items()}
    ready = {c: minute + rules.REPORT for c, minute in reported.items()}
    place = {c: crew[c].base for c in duties}
    finished, aircraft = dict(reported), dict.fromkeys((r.tail for r in rotations), 0)
    flown_by = {r.id: c for c, duty in duties.items() for r in duty}
    for r in rotations:
        who = flown_by.get(r.id)
        if not who:
            continue
        if place[who] != r.base:
            place[who] = r.base
            ready[who] += rules.ROAD
            if r.std in rules.ROADWORKS:
                ready[who] = max(ready[who], r.std) + season.car_late
            day.spend["cars"] += PARAMS["car_gbp"]
        late = max(r.std, ready[who], aircraft[r.tail]) - r.std
        back = r.sta + late + r.overrun
        stretch = PARAMS["discretion_minutes"] if who in changed else rules.DISCRETION
        cancelled = ""
        if late > rules.LONGEST_HOLD:
            cancelled = "held too long"
        elif back > season.closes.get(r.base, back):
            cancelled = "airfield closed"
        elif back - reported[who] > rules.duty_limit(duties[who]) + stretch:
            cancelled = "out of hours"
        else:
            finished[who] = back
            ready[who] = aircraft[r.tail] = back + rules.TURN
        day.movements.append(Movement(r, who, late, cancelled))

    for who, duty in duties.items():
        ride_home = rules.ROAD if place[who] != crew[who].base else 0
        day.releases[who] = Release(finished[who] + ride_home, who in changed)
        if crew[who].status == "volunteer":
            day.spend["day-off payments"] += PARAMS["day_off_gbp"]
        if limit := rules.breach(crew[who], duty, season):
            day.breaches.append(f"{who} on {day.when}, over the limit on {limit}")
    for move in day.movements:
        cost = rules.price(move.rotation, move.late, move.cancelled)
        day.spend["cancellations" if move.cancelled else "delays"] += round(cost)


def _report(
    captain: Captain, duty: list[Rotation], last: Release | None, season: rules.Season
) -> int:
    report = rules.planned_report(captain, duty)
    if captain.standby_from:
        report = max(report, captain.standby_from)
    if last:
        rest = season.rest_after_change if last.changed else rules.REST
        report = max(report, last.minute - 1440 + rest)
    return report
