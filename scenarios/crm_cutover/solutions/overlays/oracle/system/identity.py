"""Works out which contacts are one person."""

from __future__ import annotations

import re
import sqlite3
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

_INITIALS = {
    "bob": "r",
    "bill": "w",
    "liz": "e",
    "peggy": "m",
    "tony": "a",
    "ted": "e",
    "becky": "r",
}


def name_key(name: str) -> tuple[str, str] | None:
    """Initial and surname, or None for what is not a name."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = re.findall(r"[a-z]+", " ".join(reversed(plain.replace("'", "").split(","))))
    if len(words) < 2 or "(" in name:
        return None
    return _INITIALS.get(words[0], words[0][0]), words[-1]


class Directory:
    def __init__(self, source: sqlite3.Connection) -> None:
        self._contacts = source.execute("SELECT * FROM contacts ORDER BY created_at").fetchall()
        self._renamed = dict(
            map(tuple, source.execute("SELECT former_domain, domain FROM accounts"))
        )

    def address(self, email: str) -> str:
        """Where mail really arrives."""
        local, _, domain = email.strip().lower().partition("@")
        return f"{local.partition('+')[0]}@{self._renamed.get(domain, domain)}"

    def people(self, personal_key: str) -> list[list[sqlite3.Row]]:
        """Each person's contacts, oldest first."""
        leader = list(range(len(self._contacts)))

        def root(at: int) -> int:
            while leader[at] != at:
                at = leader[at]
            return at

        first_with: dict[object, int] = {}
        for at, mark in self._marks(personal_key):
            leader[root(at)] = root(first_with.setdefault(mark, at))
        groups = defaultdict(list)
        for at, contact in enumerate(self._contacts):
            groups[root(at)].append(contact)
        return list(groups.values())

    def _marks(self, personal_key: str) -> Iterator[tuple[int, object]]:
        """Contacts with a mark in common are one person."""
        seen = [(self.address(c["email"]), name_key(c["full_name"])) for c in self._contacts]
        personal = {box for box, name in seen if name and name[1] in box.partition("@")[0]}
        for at, (address, name) in enumerate(seen):
            yield at, address if address in personal else (address, name)
            digits = re.sub(r"\D", "", self._contacts[at][personal_key] or "")[-10:]
            if digits.strip("0"):
                yield at, digits
