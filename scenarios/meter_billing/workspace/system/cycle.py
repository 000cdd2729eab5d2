"""The monthly billing cycle."""

from __future__ import annotations

import json
import sys

import dunning
import pricing
import usage
from extract import Extract


def run(extract_path: str) -> dict[str, object]:
    extract = Extract(extract_path)
    bills = {}
    for account in extract.accounts:
        cv = pricing.mean_cv(extract, account["zone"], *pricing.period(extract, account))
        gas = usage.cubic_metres(extract, account)
        bills[account["account"]] = pricing.pounds(extract, account, gas, cv)
    notices = [a["account"] for a in extract.accounts if dunning.gets_notice(extract, a)]
    return {"bills": bills, "holds": [], "notices": notices}


if __name__ == "__main__":
    print(json.dumps(run(sys.argv[1]), indent=1))
