"""A deal's terms on a given day, by all that has been keyed so far."""

from __future__ import annotations

import sqlite3
from collections import defaultdict

from policy import POLICY


class Terms:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._rates: dict[str, dict[str, float]] = defaultdict(dict)
        for deal, pct, start, _, status in db.execute("SELECT * FROM rates ORDER BY keyed_on"):
            if status == "signed" or (status == "heads" and POLICY["heads_bind"]):
                self._rates[deal][start] = pct
        self._letters: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)
        for deal, payee, pct, start, _ in db.execute("SELECT * FROM shares"):
            self._letters[deal].setdefault(start, {})[payee] = pct

    def rate_pct(self, deal: str, day: str) -> float:
        return self._rates[deal][max(start for start in self._rates[deal] if start <= day)]

    def shares(self, deal: str, day: str) -> dict[str, float]:
        return self._letters[deal][max(start for start in self._letters[deal] if start <= day)]
