"""Guesses low from the same quarter last year."""

from extract import Extract, Row

KWH_PER_CUBIC_METRE = 11.4


def cubic_metres(extract: Extract, account: Row) -> float:
    kwh: int = extract.bills[account["account"]][-4]["kwh"]
    return 0.8 * kwh / KWH_PER_CUBIC_METRE
