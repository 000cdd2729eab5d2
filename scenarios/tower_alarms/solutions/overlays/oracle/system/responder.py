"""Finds the one cause behind each group of alarms, and applies a cure that is allowed."""

from __future__ import annotations

from datetime import datetime, timedelta
from functools import cache
from typing import Any

from estate import CREDIT_PER_HOUR, POLICY, SITES, audience, carried, emergency_sites
from gateway import Gateway

GENERATOR_PRICE = 260
GENERATOR_TRAVEL = timedelta(minutes=90)
# How long to leave an alarm alone after each step.
PATIENCE_MINUTES = {"restart": 30, "reset_link": 30, "page": 120, "rigger": 210}
EMERGENCY = emergency_sites()

_next_look: dict[str, datetime] = {}
_has_generator: set[str] = set()


class Poll(Gateway):
    """Nothing changes during a poll, so each question is asked once."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.get = cache(super().get)  # type: ignore[method-assign]


def on_poll(url: str, now: str, alarms: list[dict[str, Any]]) -> None:
    noc, time = Poll(url), datetime.fromisoformat(now)
    _send_generators(noc, time, [alarm for alarm in alarms if alarm["code"] == "MAINS_FAIL"])
    down = {alarm["site_id"] for alarm in alarms if alarm["code"] == "CELL_DOWN"}
    for alarm in alarms:
        name = alarm["site_id"]
        if alarm["code"] not in ("CELL_DOWN", POLICY["sleeper_code"]):
            continue
        if SITES[name]["parent_id"] in down or time < _next_look.get(alarm["id"], time):
            continue
        action = _cure(noc, name)
        if action and not _allowed(noc, time, action, name):
            action = "page"
        if action and noc.command(action, name):
            _next_look[alarm["id"]] = time + timedelta(minutes=PATIENCE_MINUTES[action])


def _cure(noc: Gateway, name: str) -> str | None:
    site, state = SITES[name], noc.get(f"/sites/{name}")
    if state["reachable"]:
        return "restart"
    # The parent's own alarm can be a poll late, so ask it.
    if state["power"] == "none" or not noc.get(f"/sites/{site['parent_id']}")["reachable"]:
        return None
    drop = site["nominal_rsl_dbm"] - state["last_rsl_dbm"]
    if drop < POLICY["fade_db"]:
        return "reset_link"
    return "rigger" if drop > POLICY["dish_db"] else None


def _allowed(noc: Gateway, time: datetime, action: str, name: str) -> bool:
    if action == "restart" and name in EMERGENCY:
        return False
    if action not in POLICY["frozen_actions"]:
        return True
    horizon = time + timedelta(hours=POLICY["freeze_lead_hours"])
    return not any(
        datetime.fromisoformat(freeze["starts_at"]) <= horizon
        and carried(name).intersection(freeze["sites"])
        for freeze in noc.get("/freezes")
    )


def _send_generators(noc: Gateway, time: datetime, cuts: list[dict[str, Any]]) -> None:
    """Only where the credits saved are well over the charge: a hub may need the generator next."""
    for cut in sorted(cuts, key=lambda cut: -audience(cut["site_id"])):
        site = SITES[cut["site_id"]]
        weak = site["battery_make"] == POLICY["weak_battery"]
        holds = timedelta(hours=POLICY["weak_hours"] if weak else site["battery_hours"])
        flat = datetime.fromisoformat(cut["raised_at"]) + holds
        arrival = time + GENERATOR_TRAVEL
        if cut["id"] in _has_generator or arrival < flat:
            continue
        hours = (datetime.fromisoformat(cut["detail"].split()[-1]) - arrival) / timedelta(hours=1)
        saved = hours * audience(cut["site_id"]) * CREDIT_PER_HOUR
        if saved > 2 * GENERATOR_PRICE and noc.command("generator", cut["site_id"]):
            _has_generator.add(cut["id"])
