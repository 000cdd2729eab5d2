"""Emails the donor about each decline, unless they are flagged or have chosen any preference."""

from __future__ import annotations

from typing import Any

import crm

UNOBJECTING = """
    SELECT gift_id FROM gifts JOIN donors USING (donor_id)
    WHERE gift_id = ? AND NOT do_not_contact AND NOT EXISTS (
        SELECT 1 FROM preferences WHERE lower(trim(preferences.email)) = lower(trim(donors.email)))
"""
BY_ADDRESS = "CREATE INDEX IF NOT EXISTS by_address ON preferences (lower(trim(email)))"


def run(db_path: str, today: str, feed: crm.Feed) -> list[dict[str, Any]]:
    declined = [line["gift_id"] for line in feed["charges"] if line["code"].startswith("K")]
    with crm.opened(db_path) as db:
        crm.file_feed(db, feed)
        db.execute(BY_ADDRESS)
        return [
            {"action": "card_request", "gift_id": gift_id, "channel": "email"}
            for gift_id in declined
            if db.execute(UNOBJECTING, (gift_id,)).fetchone()
        ]
