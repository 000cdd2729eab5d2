"""Reads a claim's notes in order, so that a later sentence overrides an earlier one.

Nothing leaves the process: medical details turn up in notes of every kind.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date

from party_names import PartyNames

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = "|".join(MONTHS)
DATE = re.compile(rf"\b(\d+|{MONTH})[/ ](\d+|{MONTH})[/ ](\d{{4}}|\d\d)\b")
SENTENCE_END = re.compile(r"\. |; | // ")
NO_FINDING = re.compile(
    r"thinks|unconfirmed|no basis|whether|not verified|guesses|^if |witness|footage|parked"
    r"|dispatcher|did the repairs|second est|afterwards|call-out|walk-through"
)
CLEARED = re.compile(
    r"ruled out|did nothing wrong|withdrawing|not at fault|no longer|no hand|disregard|stand behind"
)
RETRACTED = re.compile(r"undetermined|nobody to pursue")
FIRST_NAMED_IS_BLAMED = re.compile(r"rather than|did not$")
SPLIT = re.compile(r"(?<![\d/])(\d+)[/-](\d+)(?![\d/])")
NOT_A_SPLIT = re.compile(r"refused|not agreed|invoice")
PERCENT = re.compile(r"(\d+)%")
PLACE = re.compile(r"(?<!from )the (barn|annex)")
RELEASED = re.compile(r"signed their release|full and final|signature on it")
NOTICE_SERVED = re.compile(r"served on|green card|acknowledged our")
TOLLED = re.compile(r"good through|stop the clock|standstill executed")


@dataclass
class Reading:
    party_id: str | None = None
    insured_fault: int = 0
    part_at: str | None = None
    released: bool = False
    notice_served: bool = False
    tolled_to: date | None = None


def dates(text: str) -> list[date]:
    found = []
    for first, second, year in DATE.findall(text):
        month, day = (second, first) if second in MONTHS else (first, second)
        number = MONTHS.index(month) + 1 if month in MONTHS else int(month)
        found.append(date(2000 + int(year) % 100, number, int(day)))
    return found


def read(notes: list[str], names: PartyNames, ours_first: bool) -> Reading:
    """The notes are in lower case, oldest first."""
    reading = Reading()
    for note in notes:
        for sentence in SENTENCE_END.split(note):
            _read_blame(reading, sentence, names.find(sentence))
            _read_fault(reading, sentence, ours_first)
            if place := PLACE.search(sentence):
                reading.part_at = place[1]
            if TOLLED.search(sentence):
                reading.tolled_to = max(dates(sentence), default=None)
            reading.released |= bool(RELEASED.search(sentence))
            reading.notice_served |= bool(NOTICE_SERVED.search(sentence))
    return reading


def _read_blame(reading: Reading, sentence: str, named: list[str]) -> None:
    if RETRACTED.search(sentence):
        reading.party_id = None
    if not named or NO_FINDING.search(sentence):
        return
    if not CLEARED.search(sentence):
        reading.party_id = named[0 if FIRST_NAMED_IS_BLAMED.search(sentence) else -1]
    elif reading.party_id in named:
        reading.party_id = None


def _read_fault(reading: Reading, sentence: str, ours_first: bool) -> None:
    split = SPLIT.search(sentence)
    if split and int(split[1]) + int(split[2]) == 100 and not NOT_A_SPLIT.search(sentence):
        reading.insured_fault = int(split[1 if ours_first else 2])
    elif percent := PERCENT.search(sentence):
        share = int(percent[1])
        reading.insured_fault = 100 - share if "other side" in sentence else share
