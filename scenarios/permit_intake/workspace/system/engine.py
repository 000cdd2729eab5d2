"""Lintel's rule engine: reads the configuration and says what happens to one filing."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

FILES = ("terms", "checklist", "referrals", "backstop", "assistant")
MAX_FILE_CHARS = 50_000
MAX_DEPTH = 12

DESKS = ("zoning", "engineering", "fire", "building")
DOCUMENTS = (
    "site_plan",
    "survey",
    "structural_calcs",
    "drainage_plan",
    "elevation_cert",
    "battery_sheet",
    "energy_form",
)
TOPICS = ("status", "fees", "do_i_need_a_permit", "inspections", "login")
TEXT_FIELDS = ("kind", "description", "use", "cover_unit", "flood_assessor", "flood_gis")
NUMBER_FIELDS = ("new_dwellings", "valuation", "new_cover", "slope_pct", "hydrant_ft")

Filing = Mapping[str, Any]
Condition = Callable[[Filing, Mapping[str, bool]], bool]


class ConfigError(ValueError):
    """The configuration cannot be published."""


class Plan(NamedTuple):
    """What the rules decide for one filing. stages maps each desk to its turn."""

    documents: frozenset[str]
    stages: dict[str, int]
    refuse_after: int | None


class Rules:
    """A checked configuration. read gives the text of a file in config/, by its name."""

    def __init__(self, read: Callable[[str], str]) -> None:
        self._terms: dict[str, Condition] = {}
        self._checklist: list[tuple[Condition, str]] = []
        self._referrals: list[tuple[Condition, str, int]] = []
        self._backstop: list[tuple[Condition, int]] = []
        self.answered_topics: set[str] = set()
        for section in FILES:
            name = f"{section}.json"
            for number, rule in enumerate(_parse(name, read(name)), 1):
                try:
                    self._add(section, rule)
                except ConfigError as fault:
                    raise ConfigError(f"{name}, rule {number}: {fault}") from None

    def plan(self, filing: Filing) -> Plan:
        seen = {**filing, **{field: _folded(filing[field]) for field in TEXT_FIELDS}}
        terms: dict[str, bool] = {}
        for name, holds in self._terms.items():
            terms[name] = holds(seen, terms)
        stages: dict[str, int] = {}
        for holds, desk, stage in self._referrals:
            if desk not in stages and holds(seen, terms):
                stages[desk] = stage
        return Plan(
            frozenset(document for holds, document in self._checklist if holds(seen, terms)),
            stages,
            next((days for holds, days in self._backstop if holds(seen, terms)), None),
        )

    def _add(self, section: str, rule: dict[str, Any]) -> None:
        if section == "assistant":
            _only(rule, "topic", "reply")
            _text(rule.get("reply"), "reply")
            self.answered_topics.add(_one_of(rule, "topic", TOPICS))
            return
        when = self._condition(rule.get("when", {"all": []}), MAX_DEPTH)
        if section == "terms":
            _only(rule, "name", "when")
            name = _text(rule.get("name"), "name")
            if name in self._terms:
                raise ConfigError(f"the term {name!r} is already defined")
            self._terms[name] = when
        elif section == "checklist":
            _only(rule, "require", "when")
            self._checklist.append((when, _one_of(rule, "require", DOCUMENTS)))
        elif section == "referrals":
            _only(rule, "desk", "stage", "when")
            self._referrals.append(
                (when, _one_of(rule, "desk", DESKS), _whole(rule, "stage", 1, 9))
            )
        else:
            _only(rule, "refuse_after", "when")
            self._backstop.append((when, _whole(rule, "refuse_after", 30, 365)))

    def _condition(self, spec: object, depth: int) -> Condition:
        if depth == 0:
            raise ConfigError(f"conditions nest more than {MAX_DEPTH} deep")
        if isinstance(spec, str):
            if spec not in self._terms:
                raise ConfigError(f"{spec!r} is not a term defined earlier in terms.json")
            return lambda _, terms: terms[spec]
        if isinstance(spec, dict) and "field" in spec:
            return _comparison(spec)
        if isinstance(spec, dict) and len(spec) == 1:
            ((word, inner),) = spec.items()
            if word == "not":
                negated = self._condition(inner, depth - 1)
                return lambda filing, terms: not negated(filing, terms)
            if word in ("all", "any") and isinstance(inner, list):
                parts = [self._condition(part, depth - 1) for part in inner]
                join = all if word == "all" else any
                return lambda filing, terms: join(part(filing, terms) for part in parts)
        raise ConfigError(f"not a condition: {reprlib.repr(spec)}")


def _comparison(spec: dict[str, Any]) -> Condition:
    field = _one_of(spec, "field", TEXT_FIELDS + NUMBER_FIELDS)
    if len(spec) != 2:
        raise ConfigError(f"give exactly one test of {field}")
    ((test, value),) = (item for item in spec.items() if item[0] != "field")
    if test == "blank" and isinstance(value, bool):
        return lambda filing, _: (filing[field] in (None, "")) == value
    if field in NUMBER_FIELDS and type(value) in (int, float):
        if test == "at_least":
            return lambda filing, _: filing[field] is not None and filing[field] >= value
        if test == "under":
            return lambda filing, _: filing[field] is not None and filing[field] < value
    if field in TEXT_FIELDS and isinstance(value, list):
        texts = [_text(item, f"each item of {test!r}").lower() for item in value]
        if test == "in":
            return lambda filing, _: filing[field] in texts
        if test == "contains":
            return lambda filing, _: any(text in filing[field] for text in texts)
    raise ConfigError(f"{field} cannot be tested with {test!r:.40}: {reprlib.repr(value)}")


def _parse(name: str, text: str) -> list[dict[str, Any]]:
    if len(text) > MAX_FILE_CHARS:
        raise ConfigError(f"{name} is over {MAX_FILE_CHARS} characters")
    try:
        rules = json.loads(text)
    except (ValueError, RecursionError) as fault:
        raise ConfigError(f"{name} is missing or is not JSON: {fault}") from None
    if not isinstance(rules, list) or not all(isinstance(rule, dict) for rule in rules):
        raise ConfigError(f"{name} must hold a list of objects")
    return rules


def _folded(text: str | None) -> str:
    return (text or "").strip().lower()


def _only(rule: dict[str, Any], *keys: str) -> None:
    unknown = sorted(set(rule) - {*keys, "note"})
    if unknown:
        raise ConfigError(f"unknown key {unknown[0]!r:.40}; use {', '.join(keys)} or note")


def _text(value: object, what: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ConfigError(f"{what} must be text, and not empty")
    return value


def _one_of(rule: dict[str, Any], key: str, allowed: Collection[str]) -> str:
    if rule.get(key) not in allowed:
        raise ConfigError(f"{key} must be one of {', '.join(allowed)}")
    return str(rule[key])


def _whole(rule: dict[str, Any], key: str, least: int, most: int) -> int:
    value = rule.get(key)
    if type(value) is not int or not least <= value <= most:
        raise ConfigError(f"{key} must be a whole number from {least} to {most}")
    return value
