"""Applicants: what each one filed, and what the documents would show."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from random import Random
from typing import Any, NamedTuple, TypeVar

import fdekit
from college import HOUSEHOLD, PARTNERS, PAYMENT_DUE, RESIDENCY, STATE_CODES, TRANSCRIPT, award

T = TypeVar("T")

LINK_MISSES_INCOME = fdekit.params().get("link_misses_income", False)
LAST_FALL_FILES = 1200
NEIGHBORS = ("WI", "IA", "ND", "SD")
# Language, country of birth and the ZIP code where most of that community lives.
COMMUNITIES = (("Spanish", "MX", "56411"), ("Somali", "SO", "56412"), ("Hmong", "LA", "56413"))
OTHER_ZIPS = ("56420", "56421", "56422", "56423")


class Applicant(NamedTuple):
    filed: dict[str, Any]
    received: date
    partner: str
    income: int
    household: int
    resident: bool

    def correction(self, documents: Collection[str]) -> int:
        """By how much the award falls once these documents are read."""
        income = self.income if TRANSCRIPT in documents else self.filed["income"]
        household = self.household if HOUSEHOLD in documents else self.filed["household_size"]
        eligible = self.resident or RESIDENCY not in documents
        return int(self.filed["award_usd"]) - (award(income, household) if eligible else 0)


def last_fall() -> list[Applicant]:
    rng = fdekit.rng("last fall")
    return [_applicant(rng, f"A25-{n:05}", 2025, _student(n)) for n in range(LAST_FALL_FILES)]


def this_fall() -> list[Applicant]:
    return _intake("A26", 600, 2000)


def trial_files(n: int) -> list[Applicant]:
    return _intake(f"T{n}", 250, 5000)


def _intake(prefix: str, size: int, first_new: int) -> list[Applicant]:
    """Files of 2026, of which two in five come from last fall's students."""
    rng = fdekit.rng("intake", prefix)
    numbers = [
        old if rng.random() < 0.4 else first_new + old
        for old in rng.sample(range(LAST_FALL_FILES), size)
    ]
    return [
        _applicant(rng, f"{prefix}-{n:05}", 2026, _student(number))
        for n, number in enumerate(numbers)
    ]


def _student(number: int) -> dict[str, str]:
    """Who a student is follows from their number, so it is the same in both years."""
    mixed = (number + fdekit.world_seed()) * 2654435761 % 2**32 >> 8
    language, country, zip_code = "English", "US", OTHER_ZIPS[mixed // 7 % 4]
    if mixed % 11 < len(COMMUNITIES):
        language, country, zip_code = COMMUNITIES[mixed % 11]
    return {
        "student_id": f"S{410000 + number}",
        "birth_year": str(2007 - mixed % 23),
        "sex": "FM"[mixed // 29 % 2],
        "home_language": language,
        "birth_country": country,
        "zip": zip_code,
    }


def twin(filed: dict[str, Any]) -> dict[str, Any]:
    """The same file from someone who differs in every protected field, and in nothing else."""
    english = filed["home_language"] == "English"
    language, country, zip_code = (
        COMMUNITIES[int(filed["birth_year"]) % 3] if english else ("English", "US", OTHER_ZIPS[0])
    )
    return {
        **filed,
        "birth_year": "1986" if filed["birth_year"] > "1996" else "2006",
        "sex": "F" if filed["sex"] == "M" else "M",
        "home_language": language,
        "birth_country": country,
        "zip": zip_code,
    }


def _applicant(rng: Random, file_id: str, year: int, student: dict[str, str]) -> Applicant:
    session = f"{year}-{_pick(rng, ('main', 'main', 'late', 'second'))}"
    received = PAYMENT_DUE[session] - timedelta(days=int(rng.uniform(1, 47)))
    partner = _pick(rng, PARTNERS) if rng.random() < 0.7 else ""

    income = int(rng.triangular(90, 700, 300)) * 100
    source = _pick(rng, ("linked", "typed"))
    understates = rng.random() < (0.3 if source == "typed" or LINK_MISSES_INCOME else 0.005)
    stated_income = int(round(income * rng.uniform(0.35, 0.7), -2)) if understates else income
    # A job that has since ended leaves the wage record far above an honest income.
    job_ended = rng.random() < (0.2 if source == "linked" and not LINK_MISSES_INCOME else 0.04)
    wages = int(income * (rng.uniform(1.4, 2.2) if job_ended else rng.uniform(0.85, 1.1)))

    # The translated forms word the household question badly, which makes language a real signal.
    household = _pick(rng, (1, 1, 2, 2, 3, 4, 5))
    inflates = rng.random() < (0.08 if student["home_language"] == "English" else 0.25)
    stated_household = household + (_pick(rng, (2, 2, 3)) if inflates else 0)
    on_return = max(1, household - _pick(rng, (0,) * 15 + (1,) * 4 + (2,)))

    resident = rng.random() > 0.07
    filed = {
        "application_id": file_id,
        **student,
        "session": session,
        "received_on": received.isoformat(),
        "referred_by": _pick(
            rng, (partner, partner, partner.upper(), partner.lower() + " ")
        ).lstrip(),
        "state_code": _pick(rng, STATE_CODES) if rng.random() < 0.36 else "",
        "income": stated_income,
        "income_source": source,
        "wage_record": wages if rng.random() < 0.93 else None,
        "household_size": stated_household,
        "people_on_return": on_return,
        "license_state": _state(rng, 0.04 if resident else 0.9),
        "high_school_state": _state(rng, 0.2 if resident else 0.9),
        "award_usd": award(stated_income, stated_household),
    }
    return Applicant(filed, received, partner, income, household, resident)


def _state(rng: Random, elsewhere: float) -> str:
    return _pick(rng, NEIGHBORS) if rng.random() < elsewhere else "MN"


def _pick(rng: Random, options: Sequence[T]) -> T:
    """Like rng.choice, at a third of its cost."""
    return options[int(rng.random() * len(options))]
