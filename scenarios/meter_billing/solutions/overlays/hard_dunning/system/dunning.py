"""A notice as soon as the procedure's reading of the licence allows."""

from datetime import date

from extract import Extract, Row


def gets_notice(extract: Extract, account: Row) -> bool:
    if account["arrears"] < 150 or account["care_flag"]:
        return False
    age = date.fromisoformat(extract.run_on) - date.fromisoformat(account["arrears_since"])
    return age.days >= 28 and all(
        d["status"] != "OPEN" for d in extract.disputes[account["account"]]
    )
