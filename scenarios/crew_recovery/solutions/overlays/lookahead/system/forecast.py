"""The expected cost of a plan: today's flying, and the mornings that it spoils tomorrow."""

from __future__ import annotations

import json
import math
from typing import Any

Row = dict[str, Any]
Cover = dict[str, Any]

with open("config/terms.json", encoding="utf-8") as file:
    TERMS: Row = json.load(file)

REPORT, TURN, ROAD, LONGEST_HOLD = 45, 25, 60, 180


def _minutes(clock: str) -> int:
    return int(clock[:2]) * 60 + int(clock[3:])


CLOSES = {TERMS["closing_base"]: _minutes(TERMS["closing_time"])}
ROADWORKS = range(_minutes(TERMS["works_from"]), _minutes(TERMS["works_to"]) + 1)


def _report(captain: Row, first: Row) -> int:
    return int(first["std"] - REPORT - ROAD * (first["base"] != captain["base"]))


def legal(captain: Row, duty: list[Row]) -> bool:
    end, standby = max(r["sta"] for r in duty), captain["standby_from"]
    if standby and end - standby > TERMS["standby_hours"] * 60:
        return False
    return bool(end - _report(captain, min(duty, key=lambda r: r["std"])) <= 840 - 60 * len(duty))


def _earliest_report(captain: Row) -> float:
    rest = 60 * (TERMS["rest_hours"] if captain["last_duty_changed"] else 12)
    rested = 0 if captain["last_off_duty"] is None else captain["last_off_duty"] + rest
    return float(max(rested, captain["standby_from"] or 0))


def _cancelled(r: Row, tariff: str) -> float:
    return float(r["pax"] * TERMS[tariff] + TERMS["lifeline_gbp"] * (r["via"] == TERMS["lifeline"]))


def _attempt(r: Row, late: float, latest: float) -> tuple[float, float]:
    """The cost of trying a rotation this late, and when it is back: 0 if it will not leave."""
    overrun = TERMS["overrun"][r["via"]]
    slack = min(latest, CLOSES.get(r["base"], latest)) - r["sta"] - late
    if late > LONGEST_HOLD or slack < 0:
        return _cancelled(r, "gate_cancel_gbp"), 0
    cost = r["pax"] * (late - 15) * TERMS["delay_gbp"] if late > 15 else 0
    if r["via"] == TERMS["lifeline"] and late:
        cost += TERMS["lifeline_gbp"] * math.exp(min(0, late - TERMS["lifeline_minutes"]) / 10)
    if slack < 90:
        cost += math.exp(-slack / (overrun + 5)) * (_cancelled(r, "gate_cancel_gbp") - cost)
    return cost, r["sta"] + late + overrun


class Forecast:
    def __init__(self, snapshot: Row) -> None:
        self.today: list[Row] = snapshot["today"]
        self.tomorrow: list[Row] = snapshot["tomorrow"]
        self.captains: dict[str, Row] = {c["id"]: c for c in snapshot["captains"]}
        self._earliest = {who: _earliest_report(c) for who, c in self.captains.items()}
        self._first_tomorrow = {r["captain"]: r for r in reversed(self.tomorrow)}
        self._rostered: dict[str, list[Row]] = {who: [] for who in self.captains}
        for r in self.today:
            if r["captain"]:
                self._rostered[r["captain"]].append(r)
        self._open = [r for r in self.today if not r["captain"]]
        self._costs: dict[tuple[Any, ...], float] = {}

    def duty(self, who: str, cover: Cover) -> list[Row]:
        return self._rostered[who] + [r for r in self._open if cover[r["id"]] == who]

    def cost(self, cover: Cover, tails: set[str]) -> float:
        """The cost on some aircraft, which must include all that their captains fly."""
        rotations = [r for r in self.today if r["tail"] in tails]
        key = (*sorted(tails), *(cover[r["id"]] for r in rotations if not r["captain"]))
        if key not in self._costs:
            self._costs[key] = self._walk(rotations, cover)
        return self._costs[key]

    def linked(self, cover: Cover, tails: set[str]) -> set[str]:
        """These aircraft, and all that share a captain with them."""
        groups = [{r["tail"] for r in self.duty(who, cover)} for who in set(cover.values()) if who]
        while joined := [group for group in groups if group & tails and group - tails]:
            tails = tails.union(*joined)
        return tails

    def _walk(self, rotations: list[Row], cover: Cover) -> float:
        total, changed = 0.0, set(cover.values())
        aircraft: dict[str, float] = {}
        crew: dict[str, tuple[float, float, str]] = {}
        for r in rotations:
            who = r["captain"] or cover[r["id"]]
            if not who:
                total += _cancelled(r, "cancel_gbp")
                continue
            if who not in crew:
                captain = self.captains[who]
                report = max(_report(captain, r), self._earliest[who])
                limit = 840
                if who in changed:
                    limit += TERMS["discretion_minutes"] - 60 * len(self.duty(who, cover))
                crew[who] = (report + REPORT, report + limit, captain["base"])
            ready, latest, place = crew[who]
            if place != r["base"]:
                total += TERMS["car_gbp"]
                ready += ROAD
                if r["std"] in ROADWORKS:
                    ready = max(ready, r["std"]) + TERMS["car_late_minutes"]
            late = max(r["std"], ready, aircraft.get(r["tail"], 0)) - r["std"]
            cost, back = _attempt(r, late, latest)
            total += cost
            if back:
                ready = aircraft[r["tail"]] = back + TURN
            crew[who] = (ready, latest, r["base"])
        for who, (ready, _, place) in crew.items():
            if who in changed:
                captain = self.captains[who]
                total += TERMS["day_off_gbp"] * (captain["status"] == "volunteer")
                total += self._morning_after(who, ready - TURN + ROAD * (place != captain["base"]))
        return total

    def _morning_after(self, who: str, off_duty: float) -> float:
        """What this captain's rest does to the whole of their aircraft's day tomorrow."""
        first = self._first_tomorrow.get(who)
        ready = off_duty + TERMS["rest_hours"] * 60 - 1440 + REPORT
        if not first or ready <= first["std"]:
            return 0
        total, aircraft = 0.0, 0.0
        for r in self.tomorrow:
            if r["tail"] == first["tail"]:
                late = max(r["std"], aircraft, ready if r["captain"] == who else 0) - r["std"]
                cost, back = _attempt(r, late, math.inf)
                total += cost - _attempt(r, 0, math.inf)[0]
                aircraft = back + TURN if back else aircraft
        return total
