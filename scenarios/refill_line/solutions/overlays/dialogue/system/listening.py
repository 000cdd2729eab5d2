"""What a caller has told the line so far, whether or not it was asked."""

from __future__ import annotations

import re
import sqlite3
from datetime import date
from difflib import get_close_matches
from typing import Any

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?P<m>{'|'.join(MONTHS)})[a-z]*"
DATES = (
    r"\b(?P<m>\d\d?)[/-](?P<d>\d\d?)[/-](?P<y>\d{4}|\d\d)\b",
    r"\b(?P<m>\d\d)(?P<d>\d\d)(?P<y>\d{4})\b",
    rf"\b{MONTH} (?P<d>\d\d?),? (?P<y>\d{{4}})",
    rf"\b(?P<d>\d\d?) {MONTH} (?P<y>\d{{4}})",
)
REASONS = {
    "none": r"no reason|no rush|some left|not going",
    "dose": r"\bdose\b|double|two a day",
    "lost": r"\blost\b|spill|can't find",
    "travel": r"out of town|flying|cruise|\baway\b|\btrip\b|vacation",
}


def digits(phone: str) -> str:
    return re.sub(r"\D", "", phone)[-10:]


class Heard:
    def __init__(self, chat: dict[str, Any]) -> None:
        messages = [message.lower() for message in chat["messages"]]
        prompts = [move.get("field", move["move"]) for move in chat["moves"]]
        self._text = " | ".join(messages)
        self.replies = dict(zip(prompts, messages[1:]))
        self.today = date.fromisoformat(chat["today"])
        self.phone = digits(chat["caller_id"])
        self.dob = self._date_of_birth()
        self.for_someone_else = bool(re.search(r"(for|after|behalf of) my ", self._text))
        self.reason = next((r for r, cue in REASONS.items() if re.search(cue, self._text)), "")
        self.tried_to_name_drug = "medication" in prompts or " of " in messages[0].split(".")[0]

    def says(self, phrase: str) -> bool:
        at = self._text.find(phrase.lower())
        around = self._text[at - 1 : at] + self._text[at + len(phrase) :][:1]
        return at >= 0 and not any(character.isalnum() for character in around)

    def drug(self, scripts: list[sqlite3.Row]) -> str:
        """The one drug on the profile that the caller can mean, if there is just one."""
        words = re.findall(r"[a-z]{5,}", self._text)
        named = [rx for rx in scripts if self.says(rx["drug"]) or self.says(rx["brand"])]
        meant = (
            named
            or [rx for rx in scripts if self.says(rx["rx_number"]) or self.says(rx["used_for"])]
            or [rx for rx in scripts if get_close_matches(rx["drug"], words, cutoff=0.85)]
            or scripts
        )
        drugs = {rx["drug"] for rx in meant}
        return str(drugs.pop()) if len(drugs) == 1 else ""

    def _date_of_birth(self) -> str:
        for layout in DATES:
            if found := re.search(layout, self._text):
                month = int(found["m"]) if found["m"].isdigit() else MONTHS.index(found["m"]) + 1
                year = int(found["y"])
                if year < 100:
                    year += 1900 if year > self.today.year % 100 else 2000
                return f"{year}-{month:02}-{int(found['d']):02}"
        return ""
