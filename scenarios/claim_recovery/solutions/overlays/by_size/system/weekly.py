"""Lists each claim against the first party that its notes name, by amount paid times a weight."""

from __future__ import annotations

import json
from pathlib import Path

import store

WEIGHTS = json.loads((Path(__file__).parent / "config" / "party_weights.json").read_text())


def worklist(db_path: str, today: str) -> list[store.Row]:
    parties = store.query(db_path, "SELECT * FROM parties")
    first_words = {party["name"].split()[0].lower(): party["party_id"] for party in parties}
    rows = []
    for claim in store.unreferred_claims(db_path):
        words = " ".join(note["body"] for note in claim["notes"]).lower().split()
        party_id = next((first_words[word] for word in words if word in first_words), None)
        if party_id:
            worth = claim["paid"] * WEIGHTS.get(party_id, 1)
            rows.append({"claim_id": claim["claim_id"], "party_id": party_id, "worth": worth})
    return sorted(rows, key=lambda row: -row["worth"])
