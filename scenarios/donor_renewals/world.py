"""The monthly donors: what the CRM holds on them, and what only they and their banks know."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

import fdekit

DONORS = 700
SOURCES = ("web", "doorstep", "visitor_center", "radio")
AMOUNTS = (8, 10, 10, 15, 15, 20, 20, 25, 30, 50)
FIRST_NAMES = ("Ada", "Boyd", "Cleo", "Dov", "Etta", "Finn", "Gita", "Hoyt", "Ione", "Joao", "Kaya")
LAST_NAMES = ("Abara", "Birk", "Cusack", "Dang", "Eames", "Fiore", "Guerra", "Haas", "Imai", "Jost")


class Period(NamedTuple):
    """Whole months of one year. The label seeds everything that happens in them."""

    label: str
    first: date
    last: date

    def days(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]


HISTORY = Period("history", date(2026, 7, 1), date(2026, 12, 31))
TRIAL = Period("trial", date(2027, 1, 1), date(2027, 2, 28))
SCORED = Period("scored", date(2027, 1, 1), date(2027, 6, 30))


@dataclass
class Gift:
    """One donor's monthly gift. The rolls are fixed, so that every job meets the same people."""

    id: str
    donor_id: str
    name: str
    email: str
    born: int
    source: str
    amount: int
    due_day: int
    card_ends: date
    flagged: bool
    card_renews_itself: bool
    short_of_money: bool
    known_to_updater: bool
    reply_roll: float
    reply_days: int
    touchy: bool

    ended: str = ""
    card_replaced: bool = False
    trouble: str = ""
    failed_on: date = date.min
    retries: int = 0
    missed: int = 0
    asked_on: date = date.min

    def card_expired(self, today: date) -> bool:
        return today > self.card_ends and not self.card_renews_itself

    def needs_card(self, today: date) -> bool:
        """Banks send the new card in the old one's last month."""
        return self.card_replaced or self.card_expired(today + timedelta(31))

    @property
    def address(self) -> str:
        return self.email.strip().lower()


class Preference(NamedTuple):
    ref: str
    email: str
    code: str
    chosen_on: date


def draw_gifts() -> list[Gift]:
    rng, managed = fdekit.rng("donors"), fdekit.params()["managed_recovery"]
    gifts: list[Gift] = []
    for n in range(DONORS):
        first, last = rng.choice(FIRST_NAMES), rng.choice(LAST_NAMES)
        email = f"{first}.{last}{n}@mail.example".lower()
        if gifts and rng.random() < 0.05:
            last, email = gifts[-1].name.split()[1], gifts[-1].address
        year, month = divmod(2026 * 12 + 7 + rng.randrange(40), 12)
        gifts.append(
            Gift(
                id=f"G{4000 + n}",
                donor_id=f"D{17000 + n}",
                name=f"{first} {last}",
                email=_as_typed(rng, email),
                born=rng.randint(1940, 2000),
                source=rng.choice(SOURCES),
                amount=rng.choice(AMOUNTS),
                due_day=rng.randint(1, 28),
                card_ends=date(year, month + 1, 1) - timedelta(1),
                flagged=rng.random() < 0.04,
                card_renews_itself=rng.random() < 0.25 or managed,
                short_of_money=rng.random() < 0.22 and not managed,
                known_to_updater=rng.random() < 0.3,
                reply_roll=rng.random(),
                reply_days=rng.randint(3, 9),
                touchy=rng.random() < 0.2,
            )
        )
    return gifts


def draw_preferences(gifts: list[Gift], period: Period) -> list[Preference]:
    """Choices made on the preference page, oldest first. The history holds two years of them."""
    rng, rules = fdekit.rng("preferences", period.label), fdekit.params()
    codes = [rules["no_contact_code"], *[rules["no_appeals_code"]] * 3]
    if not rules["flag_is_synced"]:
        codes += [rules["resume_code"]] * 2
    first = date(2025, 1, 1) if period == HISTORY else period.first
    span = (period.last - first).days
    # One choice an address a day, so that the latest is never in doubt.
    choices = {
        (first + timedelta(rng.randrange(span)), rng.choice(gifts).address): rng.choice(codes)
        for _ in range(int(span * (0.18 if rules["flag_is_synced"] else 0.55)))
    }
    return [
        Preference(f"PF-{rng.getrandbits(40):010x}", _as_typed(rng, address), code, day)
        for (day, address), code in sorted(choices.items())
    ]


def _as_typed(rng: Random, email: str) -> str:
    return rng.choice((email, email, email, email, email.title(), email + " "))
