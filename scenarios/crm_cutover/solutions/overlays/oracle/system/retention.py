"""Who may no longer be kept, and who must be kept all the same."""

from __future__ import annotations

import hashlib
import sqlite3
from typing import Any

_HELD = """
WITH RECURSIVE family(account_id) AS (
  SELECT account_id FROM legal_holds WHERE released_on IS NULL OR released_on >= :released_since
  UNION SELECT a.account_id FROM accounts a JOIN family f ON a.parent_id = f.account_id
)
SELECT contact_id FROM contacts WHERE account_id IN family
UNION SELECT contact_id FROM activities WHERE campaign = :enquiry_campaign
"""
_IN_TOUCH = """
SELECT contact_id FROM activities
WHERE kind IN ('call', 'meeting', 'reply', 'support_ticket') AND happened_at >= :keep_since
"""
_EXEMPT = "SELECT account_id FROM accounts WHERE status = 'customer' AND :customers_exempt"


class Retention:
    def __init__(self, source: sqlite3.Connection, rules: dict[str, Any]) -> None:
        self._held, self._in_touch, self._exempt = (
            {row[0] for row in source.execute(query, rules)}
            for query in (_HELD, _IN_TOUCH, _EXEMPT)
        )
        erasures = source.execute("SELECT ticket, digest FROM erasure_log WHERE outcome = 'erased'")
        self._erasures = erasures.fetchall()

    def is_held(self, records: list[sqlite3.Row]) -> bool:
        return any(record["contact_id"] in self._held for record in records)

    def must_go(self, records: list[sqlite3.Row]) -> bool:
        current = records[-1]["account_id"] in self._exempt or any(
            record["contact_id"] in self._in_touch for record in records
        )
        return not current or any(self._erased(r["email"].strip().lower()) for r in records)

    def _erased(self, email: str) -> bool:
        return any(
            hashlib.sha256(f"{ticket}:{email}".encode()).hexdigest() == digest
            for ticket, digest in self._erasures
        )
