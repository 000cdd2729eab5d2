"""Releases on a lot's whole life, and buys a trace only where it can change the decision."""

from __future__ import annotations

from contextlib import closing, suppress
from typing import Any, NamedTuple

from erp import past_lots
from exposure import POLICY, Exposure, at_most, exactly
from portal import OutOfCredit, Portal

Record = dict[str, Any]

_PAST = past_lots()
# By shipment. None means that there is no recording.
_known: dict[str, Exposure | None] = {}


class Life(NamedTuple):
    """A lot's shipments and its forebears', and the minutes of budget that the bench left."""

    legs: dict[str, Record]
    allowed: int


def run_day(url: str, today: str, queue: list[Record]) -> dict[str, str]:
    lives = {lot["lot_id"]: _life(lot) for lot in queue}
    with closing(Portal(url)) as portal, suppress(OutOfCredit):
        _summarise(portal, {key: leg for life in lives.values() for key, leg in life.legs.items()})
        for lot in sorted(queue, key=lambda lot: (not lot["backordered"], lot["arrived_on"])):
            _trace_until_clear(portal, lives[lot["lot_id"]])
    verdicts = {lot_id: _verdict(life) for lot_id, life in lives.items()}
    return {lot_id: verdict for lot_id, verdict in verdicts.items() if verdict}


def _life(lot: Record) -> Life:
    legs, allowed = {}, 60 * POLICY["budget_hours"][lot["product"]]
    generation: Record | None = lot
    while generation:
        legs.update({leg["shipment_id"]: leg for leg in generation["legs"]})
        allowed -= generation["bench_minutes"]
        generation = _PAST.get(generation["parent_lot"])
    return Life(legs, allowed)


def _summarise(portal: Portal, legs: dict[str, Record]) -> None:
    wanted, size = [key for key in legs if key not in _known], POLICY["bulk_size"]
    for start in range(0, len(wanted), size):
        ids = wanted[start : start + size]
        lone = len(ids) == 1
        found = [portal.summary(ids[0])] if lone else portal.call(f"/summaries?ids={','.join(ids)}")
        for summary in found:
            key = summary["shipment_id"]
            _known[key] = at_most(legs[key], summary) if summary["status"] == "ok" else None


def _exposures(life: Life) -> dict[str, Exposure]:
    return {key: seen for key in life.legs if (seen := _known.get(key))}


def _trace_until_clear(portal: Portal, life: Life) -> None:
    while not _verdict(life):
        doubts = {key: seen for key, seen in _exposures(life).items() if not seen.exact}
        key = max(doubts, key=lambda key: (doubts[key].frozen, doubts[key].minutes))
        _known[key] = exactly(life.legs[key], portal.trace(key))


def _verdict(life: Life) -> str:
    """Empty while it is in doubt."""
    if any(key not in _known for key in life.legs):
        return ""
    seen = list(_exposures(life).values())
    certain = [leg for leg in seen if leg.exact]
    if _spoilt(certain, life.allowed):
        return "reject"
    if len(seen) < len(life.legs):
        return "quarantine"
    return "" if _spoilt(seen, life.allowed) else "release"


def _spoilt(legs: list[Exposure], allowed: int) -> bool:
    return any(leg.frozen for leg in legs) or sum(leg.minutes for leg in legs) > allowed
