"""Restarts the site on every new alarm."""

from __future__ import annotations

from typing import Any

from gateway import Gateway

_seen: set[str] = set()


def on_poll(url: str, now: str, alarms: list[dict[str, Any]]) -> None:
    for alarm in alarms:
        if alarm["id"] not in _seen:
            _seen.add(alarm["id"])
            Gateway(url).command("restart", alarm["site_id"])
