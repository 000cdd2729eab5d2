"""The variant's supply terms: what a van brings, what it costs, and who has first call on it."""

from __future__ import annotations

from collections import Counter
from datetime import date

import fdekit
from estate import GO_LIVE, LINES, WEEKDAYS, WITHDRAWN, Line

TERMS = fdekit.params()
SPLIT_TRAY_PENCE = 450

_SKUS = {line.name: line.sku for line in LINES.values()}
_NO_VAN = {
    (shop, WEEKDAYS.index(weekday))
    for run in ("east", "west")
    for shop in TERMS[f"{run}_shops"].split(" and ")
    for weekday in TERMS[f"{run}_days_off"].split(" or ")
}


def refusal(shop: str, line: Line, day: date) -> str:
    """Why an order line is not delivered; empty if it is."""
    if day < GO_LIVE:
        return ""
    if line.sku == WITHDRAWN:
        return "line not available"
    return "no van that day" if (shop, day.weekday()) in _NO_VAN else ""


def promised(day: date) -> Counter[tuple[str, str]]:
    """The units, by shop and SKU, that account customers take before the shelf is filled."""
    units: Counter[tuple[str, str]] = Counter()
    for who in ["cafe", "school"] if day >= GO_LIVE and day.weekday() < 5 else ["cafe"]:
        units[TERMS[f"{who}_shop"], _SKUS[TERMS[f"{who}_line"]]] += TERMS[f"{who}_units"]
    return units


def splits_a_tray(line: Line, units: int) -> bool:
    """Whether the quantity draws the picking charge, under the new contracts."""
    tray: int = TERMS["tray_size"] if line.bakery == TERMS["tray_bakery"] else line.tray
    return units % tray > 0


def loss_per_unsold(line: Line) -> float:
    """Pence lost on a unit that goes out of date, under the new contracts."""
    credit: int = TERMS["returns_percent"] if line.bakery == TERMS["returns_bakery"] else 0
    return line.cost * (1 - credit / 100)
