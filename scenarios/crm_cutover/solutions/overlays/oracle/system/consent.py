"""A person's last word on marketing, wherever it was recorded."""

from __future__ import annotations

import sqlite3
from collections import defaultdict
from typing import Any

from identity import Directory


class Consent:
    def __init__(
        self, source: sqlite3.Connection, directory: Directory, rules: dict[str, Any]
    ) -> None:
        self._directory = directory
        # By contact id or by address: when, and whether it was a yes.
        self._words: dict[str, list[tuple[str, bool]]] = defaultdict(list)
        for contact_id, when, action, channel in source.execute("SELECT * FROM consent_events"):
            if action == "opt_out" or channel in rules["valid_sources"]:
                self._words[contact_id].append((when, action == "opt_in"))
        mailer = source.execute("SELECT addr, st, datetime(ts, 'unixepoch') FROM mailer_list_old")
        for address, code, when in mailer:
            if code in rules["unsubscribe_codes"]:
                self._words[directory.address(address)].append((when, False))

    def stands(self, records: list[sqlite3.Row]) -> bool:
        keys = [
            key for r in records for key in (r["contact_id"], self._directory.address(r["email"]))
        ]
        return max((word for key in keys for word in self._words[key]), default=("", False))[1]
