"""Who is signed to the label, and how their terms change. No hidden rule shapes any of it."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

import fdekit
from quarters import day

ARTISTS = [
    "Salt & Signal",
    "The Pale Ferries",
    "Oona Varga",
    "Moth Parade",
    "Kestrel Youth",
    "Dunlin",
    "Harbour & Hound",
    "Ivo Marsh",
    "The Low Wires",
    "Tin Orchard",
    "Nadia Quell",
    "Glasshouse Choir",
    "Bracken & Bone",
    "Second Shift",
    "Yarrow Lane",
]
FIRST_NAMES = ["Ada", "Bram", "Cleo", "Dev", "Elin", "Femi", "Greta", "Huw", "Isla", "Jonah"]
SURNAMES = [
    "Arkwright",
    "Bello",
    "Crane",
    "Dufresne",
    "Eze",
    "Farrow",
    "Gill",
    "Hask",
    "Iqbal",
    "Joyce",
]
ADJECTIVES = ["Winter", "Borrowed", "Electric", "Quiet", "Northern", "Last"]
NOUNS = ["Light", "Rooms", "Tide", "Letters", "Mile", "Engine", "Weather"]
USUAL_RATES = {"LR09": 15, "LR16": 18, "LR21": 24}
NEWEST_FORM = "LR21"


class Rate(NamedTuple):
    pct: int
    effective_from: str
    keyed_on: str
    status: str


class Letter(NamedTuple):
    """A letter of direction: who takes what share of a deal."""

    shares: dict[str, int]
    effective_from: str
    keyed_on: str


class Advance(NamedTuple):
    payee_id: str
    deal_id: str
    paid_on: str
    amount_p: int


class Deal(NamedTuple):
    id: str
    artist: str
    form: str
    popularity: float
    step_units: int | None
    step_points: int | None
    units_bf: int
    rates: list[Rate]
    letters: list[Letter]


class Recording(NamedTuple):
    isrc: str
    old_isrc: str
    title: str
    deal: Deal


class Roster(NamedTuple):
    payees: dict[str, str]
    deals: list[Deal]
    recordings: list[Recording]
    advances: list[Advance]


def sign_roster() -> Roster:
    rng = fdekit.rng("roster")
    names = rng.sample([f"{a} {b}" for a in FIRST_NAMES for b in SURNAMES], 3 * len(ARTISTS))
    roster = Roster({}, [], [], [])
    for n, artist in enumerate(ARTISTS):
        members = [f"P{101 + len(roster.payees) + i}" for i in range(2 + n % 2)]
        roster.payees.update((member, names.pop()) for member in members)
        titles = rng.sample([f"{a} {b}" for a in ADJECTIVES for b in NOUNS], 3)
        form = list(USUAL_RATES)[n % 3]
        for album, its_form in enumerate([form, form, NEWEST_FORM][: 2 + (n % 5 == 0)]):
            deal = _deal(rng, f"D{201 + len(roster.deals)}", artist, its_form, members)
            roster.deals.append(deal)
            serial = 140 + 7 * len(roster.recordings)
            old_isrc = f"GBQ8V09{serial:05d}" if serial % 4 == 0 else ""
            isrc = f"GBLKH{its_form[2:]}{serial:05d}"
            roster.recordings.append(Recording(isrc, old_isrc, titles[album], deal))
            roster.advances.extend(_advances(rng, deal, flopped=album == 1))
    return roster


def _deal(rng: Random, deal_id: str, artist: str, form: str, members: list[str]) -> Deal:
    popularity = rng.uniform(0.6, 2.2)
    threshold = rng.choice((100_000, 150_000, 250_000))
    units_bf = threshold - int(popularity * 1500 * rng.uniform(5, 21))
    units, points = (threshold, rng.choice((2, 3, 4))) if rng.random() < 0.65 else (None, None)
    rates, letters = _rates(rng, form), _letters(rng, members)
    return Deal(deal_id, artist, form, popularity, units, points, units_bf, rates, letters)


def _rates(rng: Random, form: str) -> list[Rate]:
    pct = USUAL_RATES[form] + rng.randrange(3)
    rates = [Rate(pct, day(-12), day(-12, 8), "signed")]
    for start in sorted(rng.sample(range(1, 18), rng.choice((0, 1, 1, 2)))):
        pct += rng.randint(2, 4)
        keyed = start + rng.choice((-4, -2, 0, 2, 5))
        status = rng.choice(("signed", "signed", "signed", "heads", "heads", "draft"))
        rates.append(Rate(pct, day(start), day(keyed, rng.randint(2, 27)), status))
        if status == "signed" and rng.random() < 0.25:
            rates.append(Rate(pct - 1, day(start), day(keyed + 3, 14), status))
    return sorted(rates, key=lambda rate: rate.keyed_on)


def _letters(rng: Random, members: list[str]) -> list[Letter]:
    usual = (50, 50) if len(members) == 2 else (40, 30, 30)
    letters = [Letter(dict(zip(members, usual)), day(-12), day(-12, 8))]
    for start in sorted(rng.sample(range(2, 20, 2), rng.choice((0, 0, 1, 2)))):
        split = rng.choice([(70, 30), (100,), (60, 25, 15) if len(members) == 3 else (80, 20)])
        shares = dict(zip(rng.sample(members, len(split)), split))
        keyed_on = day(start + rng.choice((-3, 0, 3)), rng.randint(2, 27))
        letters.append(Letter(shares, day(start), keyed_on))
    return letters


def _advances(rng: Random, deal: Deal, flopped: bool) -> list[Advance]:
    pounds = {day(-1, 31): 500 * (rng.randint(6, 30) if flopped else rng.randint(0, 2))}
    if deal.form == NEWEST_FORM and rng.random() < 0.4:
        pounds[day(rng.randrange(3, 20), 12)] = 500 * rng.randint(2, 5)
    return [
        Advance(payee, deal.id, paid_on, amount * pct)
        for paid_on, amount in pounds.items()
        for payee, pct in deal.letters[0].shares.items()
        if amount
    ]
