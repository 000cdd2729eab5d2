"""Finding parties in notes, which use a first word, initials or a slip of the keys."""

from __future__ import annotations

import re

from store import Row


class PartyNames:
    def __init__(self, parties: list[Row]) -> None:
        self._ids: dict[str, str] = {}
        for party in parties:
            words = party["name"].lower().split()
            first = words[0]
            spellings = [first] + [first[:at] + first[at + 1 :] for at in range(1, len(first))]
            if len(words) > 2:
                spellings.append("".join(word[0] for word in words))
            self._ids.update(dict.fromkeys(spellings, party["party_id"]))

    def find(self, sentence: str) -> list[str]:
        """The ids of the parties in a lower-case sentence, in order."""
        return [self._ids[word] for word in re.findall(r"[a-z]+", sentence) if word in self._ids]
