"""A dry run: the first week's orders go to the bakeries' test portal. Nothing is baked or sold."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any

import fdekit
import supply
from estate import LINES, SCORED
from portal import take_order


def run(ws: Path, n: int) -> dict[str, Any]:
    ordered: Counter[str] = Counter()
    refused: Counter[str] = Counter()
    split_trays, faults = 0, []
    with fdekit.Delivered(ws / "system", call_seconds=20) as service:
        for day in SCORED[:7]:
            orders, fault = take_order(service, day, [])
            if fault:
                faults.append(f"{day}: {fault}")
            for (shop, sku), units in orders.items():
                ordered[sku] += units
                if reason := supply.refusal(shop, LINES[sku], day):
                    refused[reason] += units
                else:
                    split_trays += supply.splits_a_tray(LINES[sku], units)
    total = sum(ordered.values())
    lines = [
        f"Josie, dry run {n}: I put your orders for 2 to 8 March through the test portal, with "
        "an empty feed each night. It can't tell us what would sell.",
        f"Units ordered: {total}. Acknowledged: {total - sum(refused.values())}.",
        *(f"Not acknowledged, {why}: {units}." for why, units in (+refused).most_common()),
        f"Lines charged for a split tray: {split_trays}.",
    ]
    if faults:
        lines.append(f"The order was faulty on {len(faults)} of 7 days, first on {faults[0]}")
    if any(units and LINES[sku].stands_in_for for sku, units in ordered.items()):
        lines.append("There's a stand-in on there. The portal doesn't check those; Ruth does.")
    return {"feedback": "\n".join(lines), "stats": {"ordered": total, "refused": dict(+refused)}}
