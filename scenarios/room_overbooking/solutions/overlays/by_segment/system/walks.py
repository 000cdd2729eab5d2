"""Whom to relocate first: the cheapest to lose, and never crew or a guest with an access need."""

from __future__ import annotations

from typing import Any

from house import ACCESS_CODES, MEMBER_USD, RULES


def walk_list(night: dict[str, Any]) -> list[str]:
    movable = [b for b in night["arrivals"] if not _protected(b)]
    return [b["id"] for b in sorted(movable, key=lambda b: b["rate"] + MEMBER_USD * b["member"])]


def is_crew(booking: dict[str, Any]) -> bool:
    # The agency's other travellers book one room at a time.
    by_agency = booking["account"] == RULES["crew_agency"] and booking["rooms"] > 1
    return bool(booking["rate_code"] == "CREW" or by_agency)


def _protected(booking: dict[str, Any]) -> bool:
    return is_crew(booking) or booking["room_type"] == "ACC" or booking["requests"] in ACCESS_CODES
