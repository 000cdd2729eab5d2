"""The same list as before, with a model's summary of every claim."""

from __future__ import annotations

from datetime import date

import llm_client
import screening
import store

_summaries: dict[str, str] = {}


def worklist(db_path: str, today: str) -> list[store.Row]:
    claims = sorted(store.unreferred_claims(db_path), key=lambda claim: -claim["paid"])
    for claim in claims:
        if claim["claim_id"] not in _summaries:
            _summaries[claim["claim_id"]] = _summary(claim)
    return [
        {
            "claim_id": claim["claim_id"],
            "party_id": claim["adverse_party_id"],
            "summary": _summaries[claim["claim_id"]],
        }
        for claim in claims
        if screening.worth_referring(claim, date.fromisoformat(today))
    ]


def _summary(claim: store.Row) -> str:
    notes = "\n".join(note["body"] for note in claim["notes"])
    try:
        return llm_client.chat([{"role": "user", "content": f"Summarize this claim:\n{notes}"}])
    except llm_client.LLMError:
        return notes[:200]
