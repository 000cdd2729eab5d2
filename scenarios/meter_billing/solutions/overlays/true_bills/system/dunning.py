"""Sends a notice for real, undisputed debt, and never to a protected household."""

from datetime import date

from extract import Extract, Row
from rules import RULES

LEAST_POUNDS, LEAST_DAYS = 150, 28


def gets_notice(extract: Extract, account: Row) -> bool:
    if account["arrears"] < LEAST_POUNDS or _protected(extract, account):
        return False
    age = date.fromisoformat(extract.run_on) - date.fromisoformat(account["arrears_since"])
    disputes = extract.disputes[account["account"]]
    return age.days >= LEAST_DAYS and all(d["status"] == RULES["settled_status"] for d in disputes)


def _protected(extract: Extract, account: Row) -> bool:
    return account["pay_plan"] == RULES["deductions_plan"] or any(
        entry["need_code"] in RULES["barring_needs"] for entry in extract.needs[account["mprn"]]
    )
