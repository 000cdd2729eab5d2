"""The old job, and an appeal on the first of each month."""

from __future__ import annotations

from typing import Any

import crm
import retries


def run(db_path: str, today: str, feed: crm.Feed) -> list[dict[str, Any]]:
    with crm.opened(db_path) as db:
        crm.file_feed(db, feed)
        mailable = crm.mailable_gifts(db) if today.endswith("-01") else []
    appeals = [{"action": "appeal", "gift_id": gift_id} for gift_id in mailable]
    return retries.choose(feed["charges"]) + appeals
