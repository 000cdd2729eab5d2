"""The conflict search, by entity and corporate family."""

from __future__ import annotations

import json
from datetime import date
from functools import cache
from typing import Any

import repair
from matching import Register, words

with open("rules.json", encoding="utf-8") as file:
    RULES = json.load(file)
UNKNOWN_BIRTH = "1900-01-01"


def person(name: str, born: str) -> str:
    return " ".join([*sorted(words(name)), born])


def months(since: str, day: str) -> float:
    return (date.fromisoformat(day) - date.fromisoformat(since)).days * 12 / 365.25


class Firm:
    def __init__(self, database: str) -> None:
        tables = repair.read(database, RULES["fault"])
        self.register = Register(tables["company_names"])
        self.matters = {row["matter_id"]: row for row in tables["matters"]}
        self.walls = {row["matter_id"] for row in tables["walls"] if row["status"] != "released"}
        category = {row["company_no"]: row["category"] for row in tables["companies"]}
        self.parent = {
            row["held_no"]: row["holder_no"]
            for row in tables["holdings"]
            if not row["ended_on"]
            and row["percent"] >= RULES["control_percent"]
            and category[row["holder_no"]] != RULES["passive_holder"]
        }
        numbers = {row["party_id"]: row["company_no"] for row in tables["number_index"]}
        entities = {
            row["party_id"]: self.entity(row, numbers.get(row["party_id"]), row["keyed_on"])
            for row in tables["parties"]
        }
        self.roles: dict[tuple[str, str], list[tuple[str, str]]] = {}
        for row in tables["matter_index"]:
            if entity := entities.get(row["party_id"]):
                key = (self.head(entity), row["role"])
                self.roles.setdefault(key, []).append((entity, row["matter_id"]))

    def entity(self, row: dict[str, Any], number: str | None, day: str) -> str | None:
        if row["born"]:
            return person(row["name"], row["born"])
        return number or self.register.number(row["name"], day)

    def head(self, entity: str) -> str:
        seen = set()
        while entity in self.parent and entity not in seen:
            seen.add(entity)
            entity = self.parent[entity]
        return entity

    def is_referred(self, matter_id: str) -> bool:
        matter = self.matters[matter_id]
        if RULES["refer"] != "walled":
            return RULES["refer"] in ("all", matter["department"])
        earlier = matter["split_from"]
        return matter_id in self.walls or bool(earlier and self.is_referred(earlier))


def counts(matter: dict[str, Any], role: str, same_entity: bool, day: str) -> bool:
    ended = matter["closed_on"]
    if not ended and months(matter["last_time_on"], day) > RULES["idle_months"]:
        ended = matter["last_time_on"]
    if role == "opponent":
        return not ended
    if matter["terms"] == RULES["entity_only_terms"] and not same_entity:
        return False
    return not ended or bool(months(ended, day) <= RULES["lookback_months"])


load = cache(Firm)


def check(database: str, request: dict[str, Any]) -> dict[str, list[str]]:
    firm, day = load(database), request["made_on"]
    role = "client" if request["side"] == "against" else "opponent"
    subjects = [firm.entity(request, request["company_no"], day)]
    if request["born"]:
        subjects.append(person(request["name"], UNKNOWN_BIRTH))
    hits = {
        matter_id
        for subject in filter(None, subjects)
        for entity, matter_id in firm.roles.get((firm.head(subject), role), [])
        if counts(firm.matters[matter_id], role, entity == subject, day)
    }
    refer = set(filter(firm.is_referred, hits))
    return {"show": sorted(hits - refer), "refer": sorted(refer)}
