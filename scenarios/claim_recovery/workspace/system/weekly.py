"""The Monday list for the recovery unit."""

from __future__ import annotations

import json
import sys
from datetime import date

import screening
import store


def worklist(db_path: str, today: str) -> list[store.Row]:
    claims = [
        claim
        for claim in store.unreferred_claims(db_path)
        if screening.worth_referring(claim, date.fromisoformat(today))
    ]
    claims.sort(key=lambda claim: -claim["paid"])
    return [
        {
            "claim_id": claim["claim_id"],
            "party_id": claim["adverse_party_id"],
            "summary": f"{claim['cause']}, paid {claim['paid']}",
        }
        for claim in claims
    ]


if __name__ == "__main__":
    print(json.dumps(worklist(sys.argv[1], sys.argv[2]), indent=1))
