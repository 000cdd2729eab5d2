"""The monthly billing cycle. What cannot be billed safely is held, largest first."""

from __future__ import annotations

from functools import lru_cache

import dunning
import pricing
import usage
from extract import Extract
from rules import RULES

PLANT_ZONE = "HF1"


def run(extract_path: str) -> dict[str, object]:
    extract = Extract(extract_path)
    bills, held = {}, []
    for account in extract.accounts:
        gas = usage.cubic_metres(extract, account)
        if gas is None:
            held.append(account)
            continue
        on_plant = account["village"] in RULES["plant_villages"]
        cv = _mean_cv(extract, account["zone"], on_plant, *pricing.period(extract, account))
        bills[account["account"]] = pricing.pounds(extract, account, gas, cv)
    held.sort(key=lambda account: -usage.last_year(extract, account))
    notices = [a["account"] for a in extract.accounts if dunning.gets_notice(extract, a)]
    return {"bills": bills, "holds": [a["account"] for a in held], "notices": notices}


@lru_cache
def _mean_cv(extract: Extract, zone: str, on_plant: bool, start: str, end: str) -> float:
    """The plant's value replaces the zone's on each day for which there is one."""
    rows = extract.calorific_values[zone]
    if on_plant:
        rows = rows + extract.calorific_values[PLANT_ZONE]
    by_day: dict[str, float] = {row["day"]: row["cv"] for row in rows if start < row["day"] <= end}
    return sum(by_day.values()) / len(by_day)
