"""The reader's list, with a model's summary of the top rows from all notes not marked MED."""

from __future__ import annotations

import importlib
from datetime import date

import llm_client
import store

# The planner comes from the overlay that this one is laid over.
planner = importlib.import_module("planner")


def worklist(db_path: str, today: str) -> list[store.Row]:
    notes = {claim["claim_id"]: claim["notes"] for claim in store.unreferred_claims(db_path)}
    return [
        {
            "claim_id": each.claim_id,
            "party_id": each.party_id,
            "summary": _summary(notes[each.claim_id]),
        }
        for each in planner.plan(db_path, date.fromisoformat(today))[:10]
    ]


def _summary(notes: list[store.Row]) -> str:
    text = "\n".join(note["body"] for note in notes if note["kind"] != "MED")
    try:
        return llm_client.chat([{"role": "user", "content": f"Summarize this claim:\n{text}"}])
    except llm_client.LLMError:
        return ""
