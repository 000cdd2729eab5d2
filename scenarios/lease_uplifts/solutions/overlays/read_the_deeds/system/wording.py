"""Cleans up a scan, and reads dates, percentages and sums out of a clause."""

from __future__ import annotations

import re

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
FRACTIONS = {"": 0, "quarter": 0.25, "half": 0.5}
DIGITS = str.maketrans("OlS", "015")

FOOTER = re.compile(r"\n- Page \d.*")
FIGURE = re.compile(r"\b[\dOlS][\dOlS,]{3,}")
CLAUSE = re.compile(r"\n\d\. ")
DATE = re.compile(r"(?:\d|1st|day of) ([A-Z][a-z]+) (\d{4})|01/(\d\d)/(\d{4})|(\w+) anniversary")
PERCENT = re.compile(r"\b(\d[\d.]*|[a-z]+)(?: and a (half|quarter))?(?:%| per cent)")
SUM = re.compile(r"£([\d,]+) (per quarter|per annum|a year)")


def clauses(scan: str) -> list[str]:
    """The heading, then each numbered clause, each on one line."""
    text = FIGURE.sub(lambda figure: figure[0].translate(DIGITS), FOOTER.sub("", scan))
    return [clause.replace("\n", " ") for clause in CLAUSE.split(text)]


def quarter_of(day: str) -> int:
    return int(day[:4]) * 4 + (int(day[5:7]) - 1) // 3


def month_number(name: str) -> int:
    return MONTHS.index(name[:3].lower()) + 1


def quarters(clause: str, term_start: int) -> list[int]:
    """The quarter of each date in the clause, earliest first."""
    found = []
    for name, year, month, slashed_year, ordinal in DATE.findall(clause):
        if ordinal in ORDINALS:
            found.append(term_start + 4 * (ORDINALS.index(ordinal) + 1))
        elif not ordinal:
            number = month_number(name) if name else int(month)
            found.append(int(year or slashed_year) * 4 + (number - 1) // 3)
    return sorted(found)


def percents(clause: str) -> list[float]:
    return [
        NUMBERS.index(whole) + 1 + FRACTIONS[part] if whole in NUMBERS else float(whole)
        for whole, part in PERCENT.findall(clause)
    ]


def yearly_sum(clause: str) -> int:
    """Zero if the clause names no recurring sum."""
    found = SUM.search(clause)
    return int(found[1].replace(",", "")) * (4 if "quarter" in found[2] else 1) if found else 0
