"""The Monday list for the recovery unit."""

from __future__ import annotations

from datetime import date

import planner
import store


def worklist(db_path: str, today: str) -> list[store.Row]:
    return [
        {
            "claim_id": prospect.claim_id,
            "party_id": prospect.party_id,
            "summary": f"about USD {prospect.value:,.0f}; open by {prospect.last_day}",
        }
        for prospect in planner.plan(db_path, date.fromisoformat(today))
    ]
