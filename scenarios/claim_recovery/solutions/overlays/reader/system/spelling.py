"""Undoing swapped letters: a word stands for the commonest one with the same letters and ends."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain

WORD = re.compile(r"[a-z]{5,}")


@cache
def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())


@cache
def _letters(word: str) -> str:
    return word[0] + "".join(sorted(word[1:-1])) + word[-1]


class Speller:
    def __init__(self, texts: Iterable[str]) -> None:
        commonest: dict[str, str] = {}
        self._right: dict[str, str] = {}
        for word, _ in Counter(chain.from_iterable(map(_words, texts))).most_common():
            self._right[word] = commonest.setdefault(_letters(word), word)

    def mend(self, text: str) -> str:
        """The text in lower case, with its slips mended."""
        return WORD.sub(lambda word: self._right.get(word[0], word[0]), text.lower())
