"""Turns reads into chargeable cubic metres, or says that they cannot be trusted."""

from __future__ import annotations

from extract import Extract, Row
from rules import RULES

BEST_SOURCE_FIRST = ["RADIO", "WALK", "CUSTOMER"]
# A quarter this far above the same one last year is taken for a misread.
HIGHEST_RATIO = 2.0


def last_year(extract: Extract, account: Row) -> float:
    before, after = extract.bills[account["account"]][-5:-3]
    meter = extract.meters[account["meter_serial"]]
    return _between(meter, before["closing_read"], after["closing_read"])


def cubic_metres(extract: Extract, account: Row) -> float | None:
    reads = [r for r in extract.reads[account["mprn"]] if r["flag"] != RULES["projected_flag"]]
    if not reads:
        return None
    closing = min(reads, key=lambda r: BEST_SOURCE_FIRST.index(r["source"]))["value"]
    last_bill = extract.bills[account["account"]][-1]
    meter, opening = extract.meters[account["meter_serial"]], last_bill["closing_read"]
    gas = 0.0
    for sheet in {sheet["job"]: sheet for sheet in extract.exchanges[account["mprn"]]}.values():
        final = sheet["old_final"]
        if sheet["contractor"] == RULES["tenths_contractor"]:
            final //= 10
        if sheet["job_code"] != RULES["failed_code"]:
            gas += _between(meter, opening, final)
        meter, opening = extract.meters[sheet["new_serial"]], sheet["new_start"]
    gas += _between(meter, opening, closing)
    usual = last_year(extract, account)
    lowest = -usual / 2 if last_bill["estimated"] else 0
    return gas if lowest <= gas <= HIGHEST_RATIO * usual else None


def _between(meter: Row, opening: int, closing: int) -> float:
    """The shorter way round the dials: forwards through zero, or back from a high estimate."""
    turn: int = 10 ** meter["dials"]
    advance = (closing - opening + turn // 2) % turn - turn // 2
    reindexed = meter["serial"][0] == RULES["reindex_letter"]
    imperial = meter["model"] in RULES["imperial_models"] and not reindexed
    return advance * (2.83 if imperial else 1.0)
