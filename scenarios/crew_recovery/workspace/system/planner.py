"""Covers each open rotation in turn with the first captain who fits."""

from __future__ import annotations

from limits import Row, fits

# Reserves are paid for already, and so is a captain who is at work. A day off costs extra.
CALL_ORDER = ("reserve", "flying", "volunteer")


def plan(snapshot: Row) -> dict[str, str | None]:
    duties: dict[str, list[Row]] = {captain["id"]: [] for captain in snapshot["captains"]}
    for rotation in snapshot["today"]:
        if rotation["captain"]:
            duties[rotation["captain"]].append(rotation)
    call_list = [c for status in CALL_ORDER for c in snapshot["captains"] if c["status"] == status]

    cover: dict[str, str | None] = {}
    for rotation in snapshot["today"]:
        if rotation["captain"]:
            continue
        cover[rotation["id"]] = None
        for captain in call_list:
            duty = [*duties[captain["id"]], rotation]
            if captain["base"] == rotation["base"] and fits(captain, duty, snapshot["tomorrow"]):
                cover[rotation["id"]], duties[captain["id"]] = captain["id"], duty
                break
    return cover
