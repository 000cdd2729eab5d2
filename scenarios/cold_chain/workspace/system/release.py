"""The release gate: each morning, decides on the lots that wait at the depot."""

from __future__ import annotations

from contextlib import closing, suppress
from typing import Any

from limits import acceptable
from portal import OutOfCredit, Portal


def run_day(url: str, today: str, queue: list[dict[str, Any]]) -> dict[str, str]:
    decisions = {}
    # Whatever we do not get to is offered again tomorrow.
    with closing(Portal(url)) as portal, suppress(OutOfCredit):
        for lot in queue:
            passed = all(acceptable(portal.summary(leg["shipment_id"])) for leg in lot["legs"])
            decisions[lot["lot_id"]] = "release" if passed else "quarantine"
    return decisions
