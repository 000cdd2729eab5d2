"""Fits the most valuable prospects into the Mondays that are left, each before its last day."""

from __future__ import annotations

from datetime import date

import store
from party_names import PartyNames
from screening import RULES, Prospect, assess
from spelling import Speller

LAST_RUN = date(2026, 3, 30)
FILE_COST = 600

# A closed claim's notes do not change, so each is read once.
_assessed: dict[str, Prospect | None] = {}


def plan(db_path: str, today: date) -> list[Prospect]:
    """The prospects to pursue, most urgent first."""
    free = [RULES["files_per_week"]] * (max((LAST_RUN - today).days // 7, 0) + 1)
    chosen = []
    for prospect in sorted(_prospects(db_path), key=lambda each: -each.value):
        last_week = min((prospect.last_day - today).days // 7, len(free) - 1)
        week = next((week for week in range(last_week, -1, -1) if free[week]), None)
        if week is not None and prospect.value > FILE_COST:
            free[week] -= 1
            chosen.append((week, prospect))
    return [prospect for _, prospect in sorted(chosen, key=lambda pair: pair[0])]


def _prospects(db_path: str) -> list[Prospect]:
    parties = {row["party_id"]: row for row in store.query(db_path, "SELECT * FROM parties")}
    names = PartyNames(list(parties.values()))
    paid = store.query(
        db_path,
        """SELECT claim_id, SUM(amount) AS damage FROM payments
           WHERE kind = 'indemnity' AND status = 'cleared' GROUP BY claim_id""",
    )
    damage = {row["claim_id"]: row["damage"] for row in paid}
    claims = store.unreferred_claims(db_path)
    speller = Speller(note["body"] for claim in claims for note in claim["notes"])
    found = []
    for claim in claims:
        claim_id = claim["claim_id"]
        if claim_id not in _assessed:
            mended = {**claim, "notes": [speller.mend(note["body"]) for note in claim["notes"]]}
            _assessed[claim_id] = assess(mended, damage.get(claim_id, 0), parties, names)
        if prospect := _assessed[claim_id]:
            found.append(prospect)
    return found
