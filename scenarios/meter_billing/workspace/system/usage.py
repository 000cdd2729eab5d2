"""Turns reads into cubic metres."""

from extract import Extract, Row

BEST_SOURCE_FIRST = ["RADIO", "WALK", "CUSTOMER"]
CUBIC_METRES = {"M": 1.0, "I": 2.83}


def cubic_metres(extract: Extract, account: Row) -> float:
    opening = extract.bills[account["account"]][-1]["closing_read"]
    read = min(extract.reads[account["mprn"]], key=lambda r: BEST_SOURCE_FIRST.index(r["source"]))
    advance: int = read["value"] - opening
    if advance < 0:
        advance += 100_000  # Meters only go forwards, so it has been round the clock.
    return advance * CUBIC_METRES[extract.meters[account["meter_serial"]]["units"]]
