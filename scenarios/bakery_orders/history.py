"""Six weeks under the old rule, which orders what sold and so never learns what did not."""

from __future__ import annotations

from functools import cache
from typing import Any

import fdekit
import supply
from estate import HISTORY, LINES
from trading import USUAL_DEMAND, Units, trade


@cache
def past_trading() -> tuple[list[dict[str, Any]], Units]:
    """The records up to go-live, and the stock that is carried into it."""
    rng = fdekit.rng("spiral")
    # The rule has run for a year. Lines have sunk to different depths, and lost their busy days.
    sales: dict[tuple[tuple[str, str], int], list[float]] = {}
    for key, usual in USUAL_DEMAND.items():
        level = usual * rng.choice((0.5, 0.55, 0.6, 0.7, 0.8, 1.05))
        sales.update({(key, weekday): [level] * 4 for weekday in range(7)})
    stock: Units = {}
    records = []
    for day in HISTORY:
        orders, promised, weekday = {}, supply.promised(day), day.weekday()
        for key in USUAL_DEMAND:
            line = LINES[key[1]]
            trays = max(1, round(sum(sales[key, weekday][-4:]) / 4 / line.tray))
            # Until go-live, managers add the account customers' trays by hand.
            trays += promised.get(key, 0) // line.tray
            orders[key] = trays * line.tray
        for result in trade(day, orders, stock)[0]:
            record = result.record
            sales[(record["shop"], record["sku"]), weekday].append(record["sold"])
            records.append(record)
    return records, stock
