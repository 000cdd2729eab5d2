"""What is really so: companies, their owners, people, the firm's matters and the searches made."""

from __future__ import annotations

from datetime import date, timedelta
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

import fdekit

TODAY, LIVE_COPY, MERGER = date(2026, 9, 7), date(2026, 10, 2), date(2026, 4, 1)
LONG_AGO = date(2005, 1, 1)

HEADS = "Alder Brin Cal Dray Esk Farn Gild Holm Ivel Kirk Lud Mar Nether Os Pen Rad Sted Ul Wick"
TAILS = "bourne cott dene field gate hurst ley minster ridge shaw stone worth"
TRADES = (
    "Holdings,Engineering,Logistics,International,Services,Properties,Foods,Marine,Packaging,"
    "Developments,Energy,Software,Textiles,Healthcare,Manufacturing,Brick & Tile,Plant & Crane"
)
GIVEN = "Aisha Colin Dilys Emeka Fiona Hamish Irena Jasper Leila Niall Rosalind Sanjay"
SURNAMES = "Ackroyd Bhatt Clegg Doyle Fenwick Hussain Jessop Nowak Osei Pryor"


class Name(NamedTuple):
    text: str
    since: date


class Entity(NamedTuple):
    """A company, whose key is its number, or a person, who has a date of birth."""

    key: str
    names: list[Name]
    category: str = "trading"
    born: date | None = None

    def name_on(self, day: date) -> str:
        return [name.text for name in self.names if name.since <= day][-1]


class Holding(NamedTuple):
    holder: str
    held: str
    percent: int
    ended: date | None = None


class Matter(NamedTuple):
    id: str
    department: str
    opened: date
    last_time: date
    closed: date | None
    terms: str
    roles: dict[str, Entity]
    imported: bool
    split_from: str | None
    wall: str | None


class Search(NamedTuple):
    id: str
    day: date
    side: str
    subject: Entity
    form: dict[str, object]


class World(NamedTuple):
    companies: list[Entity]
    people: list[Entity]
    holdings: list[Holding]
    matters: list[Matter]


def ago(day: date, days: int) -> date:
    return day - timedelta(days=days)


@cache
@fdekit.per_world
def world() -> World:
    rng = fdekit.rng("world")
    companies, holdings = _register(rng)
    names = [" ".join(pair) for pair in product(GIVEN.split(), SURNAMES.split())]
    people = [
        Entity(f"person{n}", [Name(name, LONG_AGO)], born=ago(LONG_AGO, rng.randrange(2000, 18000)))
        for n, name in enumerate(rng.choices(names, k=50))
    ]
    return World(companies, people, holdings, _matters(rng, _trading(companies) + people))


def _trading(companies: list[Entity]) -> list[Entity]:
    return [company for company in companies if company.category == "trading"]


def _register(rng: Random) -> tuple[list[Entity], list[Holding]]:
    stems = ["".join(pair) for pair in product(HEADS.split(), TAILS.split())]
    rng.shuffle(stems)
    numbers = iter(rng.sample(range(1_000_000, 14_000_000), 600))
    spare = {stem: rng.sample(TRADES.split(","), 12) for stem in stems}
    companies: list[Entity] = []
    holdings: list[Holding] = []

    def name(stem: str) -> str:
        return f"{stem} {spare[stem].pop()} Limited"

    def found(text: str, category: str = "trading") -> Entity:
        companies.append(Entity(f"{next(numbers):08d}", [Name(text, LONG_AGO)], category))
        return companies[-1]

    investors = [
        found(f"{stems.pop()} {style}", category)
        for style, category in [("Capital LP", "fund"), ("Trustees Limited", "trust")] * 5
    ]
    for group in range(64):
        stem = stems.pop()
        members = [found(name(stem))]
        if group < 36:
            holder = investors[group % len(investors)]
            holdings.append(Holding(holder.key, members[0].key, rng.choice([55, 70, 85, 100])))
        for _ in range(rng.choice([0, 1, 2, 3, 4, 5])):
            parent = rng.choice(members)
            members.append(found(name(stem if rng.random() < 0.7 else rng.choice(stems))))
            percent = rng.choice([100, 100, 100, 80, 60, 49, 45, 42, 35, 33, 27])
            holdings.append(Holding(parent.key, members[-1].key, percent))
    trading = _trading(companies)
    for n in range(60):
        holder, held = rng.sample(trading, 2)
        sold = ago(TODAY, rng.randrange(90, 2500))
        stake = (100, sold) if n % 2 else (rng.randrange(5, 21), None)
        holdings.append(Holding(holder.key, held.key, *stake))
    renamed = rng.sample(trading, 54)
    for n, company in enumerate(renamed[:42]):
        day = ago(TODAY, rng.randrange(100, 1200))
        company.names.append(Name(name(rng.choice(stems)), day))
        if n < 12:  # Whoever buys a business often takes its name too.
            renamed[42 + n].names.append(Name(company.names[0].text, day))
    return companies, holdings


def _matters(rng: Random, entities: list[Entity]) -> list[Matter]:
    matters: list[Matter] = []
    deals: list[Matter] = []
    for n, age in enumerate(sorted((rng.randrange(2400) for _ in range(620)), reverse=True)):
        opened, fate = ago(LIVE_COPY, age), rng.random()
        idle = rng.randrange(min(age, 60) + 1) if fate < 0.25 else int(age * rng.uniform(0.3, 0.9))
        last_time = ago(LIVE_COPY, idle)
        closed = ago(last_time, -min(idle, 20)) if fate > 0.6 else None
        department = rng.choice(["Corporate", "Disputes", "Disputes", "Property"])
        wanted = ["client", "opponent", "witness"][: rng.choice([2, 2, 3])]
        roles = dict(zip(wanted, rng.sample(entities, 3)))
        split_from = wall = None
        if department == "Corporate" and deals and rng.random() < 0.3:
            earlier = rng.choice(deals[-12:])
            split_from, roles = earlier.id, earlier.roles
        elif department == "Corporate":
            wall = rng.choice(["active", "expired", "released", None, None, None, None])
        terms, imported = rng.choice(["STD", "PA", "PB"]), opened < MERGER and rng.random() < 0.38
        when = (opened, last_time, closed)
        matters.append(
            Matter(f"M{41000 + n}", department, *when, terms, roles, imported, split_from, wall)
        )
        if department == "Corporate":
            deals.append(matters[-1])
    return matters


def as_typed(rng: Random, entity: Entity, day: date) -> str:
    """The entity's name on that day, the way that a busy secretary keys it."""
    name, slip = entity.name_on(day), rng.random()
    if entity.born:
        given, surname = name.split()
        return rng.choice([name, name, f"{surname}, {given}", f"{surname.upper()} {given}"])
    if slip < 0.12:
        at = rng.randrange(2, name.index(" ") - 1)
        name = (
            name[:at] + (name[at + 1] + name[at] if slip < 0.06 else name[at + 1]) + name[at + 2 :]
        )
    if rng.random() < 0.4:
        for long, short in ("International", "Intl"), ("Manufacturing", "Mfg"), ("&", "and"):
            name = name.replace(long, short)
    name = name.replace(" Limited", rng.choice([" Limited", " Ltd", " Ltd.", ""]))
    return name.upper() if slip > 0.85 else name


def searches(series: str, count: int, first: date, days: int) -> list[Search]:
    rng, made = fdekit.rng(f"searches {series}"), []
    subjects = _trading(world().companies) + world().people
    for n in range(count):
        day, subject = ago(first, -(n * days // count)), rng.choice(subjects)
        side, search_id = rng.choice(["against", "against", "for"]), f"{series}-{7000 + n}"
        numbered = not subject.born and rng.random() < 0.4
        form: dict[str, object] = {
            "search_id": search_id,
            "made_on": str(day),
            "side": side,
            "name": as_typed(rng, subject, day),
            "company_no": subject.key if numbered else None,
            "born": str(subject.born) if subject.born else None,
        }
        made.append(Search(search_id, day, side, subject, form))
    return made
