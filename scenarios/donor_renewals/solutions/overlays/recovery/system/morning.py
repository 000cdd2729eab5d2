"""The entry point: files yesterday's feed and follows up each installment that was not paid."""

from __future__ import annotations

from datetime import date
from typing import Any

import consent
import crm
import followup
from rules import RULES


def run(db_path: str, today: str, feed: crm.Feed) -> list[dict[str, Any]]:
    day = date.fromisoformat(today)
    with crm.opened(db_path) as db:
        crm.file_feed(db, feed)
        actions = followup.actions(db, day, feed)
        if RULES["monthly_appeal"] and day.day == 1:
            actions += [
                {"action": "appeal", "gift_id": gift["gift_id"]}
                for gift in db.execute(followup.GIFTS + "status = 'active'").fetchall()
                if consent.allows(db, gift, RULES["bars_appeals"])
            ]
    return actions
