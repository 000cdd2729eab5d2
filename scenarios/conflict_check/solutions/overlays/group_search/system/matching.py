"""Resolves a typed name to the company that bore it on a given day."""

from __future__ import annotations

import re
from typing import Any

SPELLED_OUT = {"INTL": "INTERNATIONAL", "MFG": "MANUFACTURING"}
NOISE = {"LTD", "LIMITED", "AND"}


def words(name: str) -> list[str]:
    return [SPELLED_OUT.get(w, w) for w in re.findall("[A-Z]+", name.upper()) if w not in NOISE]


def _near(name: str) -> list[str]:
    """Two names one slip apart have one of these in common."""
    first, _, rest = name.partition(" ")
    return [name] + [f"{first[:at]}{first[at + 1 :]} {rest}" for at in range(len(first))]


class Register:
    def __init__(self, names: list[dict[str, Any]]) -> None:
        self._exact: dict[str, list[dict[str, Any]]] = {}
        self._near: dict[str, list[dict[str, Any]]] = {}
        for row in names:
            name = " ".join(words(row["name"]))
            self._exact.setdefault(name, []).append(row)
            for form in _near(name):
                self._near.setdefault(form, []).append(row)

    def number(self, typed: str, day: str) -> str | None:
        name = " ".join(words(typed))
        rows = self._exact.get(name) or [r for f in _near(name) for r in self._near.get(f, [])]
        bearers = [row for row in rows if row["from_on"] <= day < (row["until_on"] or "9999")]
        return str(bearers[0]["company_no"]) if bearers else None
