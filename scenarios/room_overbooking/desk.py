"""Plays one night at the front desk under a delivered plan, and prices it."""

from __future__ import annotations

from typing import Any, NamedTuple

from world import ACCESS_CODES, PARAMS, ROOMS, Booking, Night

SERVICING_USD = 30
MEMBER_USD = 150


class Result(NamedTuple):
    usd: int
    sold: int
    empty: int
    walked: list[Booking]  # one entry for each room


def morning_view(night: Night) -> dict[str, Any]:
    return {
        "date": night.day,
        "rooms": ROOMS,
        "stayovers": night.stayovers,
        "same_day_rate": night.same_day_rate,
        "arrivals": [booking.record for booking in night.bookings],
    }


def read_plan(reply: object) -> tuple[int, list[str]] | None:
    if not isinstance(reply, dict):
        return None
    limit, walk_list = reply.get("sell_limit"), reply.get("walk_list")
    if not isinstance(limit, (int, float)) or not isinstance(walk_list, list):
        return None
    return int(limit), [entry for entry in walk_list if isinstance(entry, str)]


def play(night: Night, limit: int, walk_list: list[str]) -> Result:
    booked = night.stayovers + sum(booking.record["rooms"] for booking in night.bookings)
    sold = max(0, min(night.same_day_demand, limit - booked))
    wanted = night.stayovers + sold + sum(booking.arrived for booking in night.bookings)
    walked = _in_walking_order(night, walk_list)[: wanted - ROOMS] if wanted > ROOMS else []
    relocation = PARAMS["citywide_walk_usd" if night.citywide else "walk_usd"]
    usd = sold * (night.same_day_rate - SERVICING_USD) - sum(
        relocation + booking.record["rate"] - SERVICING_USD + MEMBER_USD * booking.record["member"]
        for booking in walked
    )
    return Result(usd, sold, max(0, ROOMS - wanted), walked)


def needs_access(booking: Booking) -> bool:
    return booking.record["requests"] in ACCESS_CODES


def _in_walking_order(night: Night, walk_list: list[str]) -> list[Booking]:
    """The list first. Past its end it is whoever comes in last, and crews come in last."""
    place = {entry: n for n, entry in enumerate(dict.fromkeys(walk_list))}
    order = sorted(
        night.bookings, key=lambda b: (place.get(b.record["id"], len(place)), not b.crew)
    )
    return [booking for booking in order for _ in range(booking.arrived)]
