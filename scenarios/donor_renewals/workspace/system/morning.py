"""The entry point: files yesterday's feed and says what to do today."""

from __future__ import annotations

from typing import Any

import crm
import retries


def run(db_path: str, today: str, feed: crm.Feed) -> list[dict[str, Any]]:
    with crm.opened(db_path) as db:
        crm.file_feed(db, feed)
    return retries.choose(feed["charges"])
