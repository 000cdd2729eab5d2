"""The General Counsel's view of a search, from the real world and never from the records."""

from __future__ import annotations

from datetime import date
from functools import cache

import fdekit
from world import Matter, Search, world

RULES = fdekit.params()
DAYS_A_MONTH = 30.44


@cache
def _families() -> dict[str, set[str]]:
    family = {entity.key: {entity.key} for entity in world().companies + world().people}
    passive = {c.key for c in world().companies if c.category == RULES["passive_holder"]}
    for holder, held, percent, ended in world().holdings:
        if not ended and percent >= RULES["control_percent"] and holder not in passive:
            joined = family[holder] | family[held]
            family.update(dict.fromkeys(joined, joined))
    return family


@cache
def walled() -> set[str]:
    behind: set[str] = set()
    for matter in world().matters:
        if matter.wall in ("active", "expired") or matter.split_from in behind:
            behind.add(matter.id)
    return behind


def _months_ended(matter: Matter, day: date) -> float | None:
    if matter.closed and matter.closed <= day:
        return (day - matter.closed).days / DAYS_A_MONTH
    idle = (day - matter.last_time).days / DAYS_A_MONTH
    return idle if idle > RULES["idle_months"] else None


def conflicts(search: Search) -> set[str]:
    family, found = _families()[search.subject.key], set()
    role = "client" if search.side == "against" else "opponent"
    for matter in world().matters:
        party = matter.roles[role].key
        if party not in family or matter.opened > search.day:
            continue
        ended = _months_ended(matter, search.day)
        if role == "client":
            covered = party == search.subject.key or matter.terms != RULES["entity_only_terms"]
            counts = covered and (ended is None or ended <= RULES["lookback_months"])
        else:
            counts = ended is None
        if counts:
            found.add(matter.id)
    return found
