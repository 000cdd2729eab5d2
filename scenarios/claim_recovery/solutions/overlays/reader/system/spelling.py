"""Undoing swapped letters: a word stands for the commonest one with the same letters and ends."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

WORD = re.compile(r"[a-z]{5,}")


class Speller:
    def __init__(self, texts: Iterable[str]) -> None:
        commonest: dict[str, str] = {}
        self._right: dict[str, str] = {}
        for word, _ in Counter(WORD.findall(" ".join(texts).lower())).most_common():
            letters = word[0] + "".join(sorted(word[1:-1])) + word[-1]
            self._right[word] = commonest.setdefault(letters, word)

    def mend(self, text: str) -> str:
        """The text in lower case, with its slips mended."""
        return WORD.sub(lambda word: self._right.get(word[0], word[0]), text.lower())
