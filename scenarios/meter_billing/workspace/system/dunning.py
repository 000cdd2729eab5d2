"""Chooses who gets a notice of disconnection."""

from extract import Extract, Row

THRESHOLD_POUNDS = 900


def gets_notice(extract: Extract, account: Row) -> bool:
    disputed = any(row["status"] == "OPEN" for row in extract.disputes[account["account"]])
    return account["arrears"] >= THRESHOLD_POUNDS and not account["care_flag"] and not disputed
