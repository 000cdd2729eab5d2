"""The two estates as they really are: each lease, and everything agreed since it was granted."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

import fdekit
from quarters import GO_LIVE

RULES = fdekit.params()
ESTATES = {"North": 170, "South": 160}
SERIES = {"RPI": (298.0, 1.3), "CPI": (106.0, 0.0), "CPIH": (104.0, -0.7)}
INFLATION = {2020: 0.8, 2021: 3.4, 2022: 8.2, 2023: 5.1, 2024: 3.2, 2025: 4.6, 2026: 3.8}

NAMES = ("Alder", "Brack", "Calder", "Denby", "Eller", "Farn", "Garth", "Hallam", "Irk", "Kirk")
ENDINGS = ("ley", "wood", "stone", "field", "by", "shaw", "croft", "dale")
TRADES = ("Joinery", "Tyres", "Print", "Fabrication", "Foods", "Tool Hire", "Flooring", "Coatings")


class Review(NamedTuple):
    """A yearly review. The rise is inflation held between the two; equal ones make it fixed."""

    collar: float
    cap: float


class Deed(NamedTuple):
    """A variation. One that changes none of review, cap and rent is about something else."""

    effective: int
    sleeve: str
    fee_charged: bool
    review: Review | None = None
    cap: float = 0
    new_rent: int = 0
    added_rent: int = 0


class Concession(NamedTuple):
    begins: int
    ends: int
    percent: float


class Assignment(NamedTuple):
    effective: int
    assignor: str
    within_group: bool


class Lease(NamedTuple):
    id: str
    premises: str
    tenant: str
    flag: str
    begins: int
    rent: int
    percent: float
    keyed_percent: float
    deeds: list[Deed]
    concession: Concession | None
    assignment: Assignment | None


def index_series() -> dict[str, dict[int, float]]:
    """Each series by month, which is twelve times the year, plus 0 to 11."""
    rng = fdekit.rng("index")
    months = range(2017 * 12, 2028 * 12)
    general = {month: INFLATION.get(month // 12, 2.9) + rng.gauss(0, 3.5) for month in months}
    series: dict[str, dict[int, float]] = {}
    for name, (level, wedge) in SERIES.items():
        series[name] = {}
        for month in months:
            level *= 1 + (general[month] + wedge + rng.gauss(0, 1)) / 1200
            series[name][month] = round(level, 1)
    return series


def leases(estate: str) -> list[Lease]:
    rng = fdekit.rng("leases", estate)
    numbers = sorted(rng.sample(range(10_000, 100_000), ESTATES[estate]))
    return [_lease(rng, f"{estate[0]}L-{number}") for number in numbers]


def _lease(rng: Random, lease_id: str) -> Lease:
    begins, rent = rng.randrange(2018 * 4, 2022 * 4), rng.randrange(120, 360) * 200
    percent = rng.choice((0, 0, 1, 1.5, 2, 2, 2.5))
    family = rng.choice(NAMES) + rng.choice(ENDINGS)
    concession = assignment = None
    if rng.random() < 0.35:
        granted = begins + rng.randrange(2, 7)
        ends = rng.choice((GO_LIVE + rng.randrange(-7, 3), GO_LIVE + 12, GO_LIVE + 16))
        concession = Concession(granted, ends, rng.choice((10, 12.5, 15, 20)))
    if rng.random() < (0.7 if concession else 0.15):
        within_group = rng.random() < 0.45
        parent = family if within_group and rng.random() < 0.5 else rng.choice(NAMES) + "gate"
        assignment = Assignment(
            GO_LIVE - rng.randrange(2, 13), f"{parent} Trading Ltd", within_group
        )
    return Lease(
        id=lease_id,
        premises=f"Unit {rng.randrange(1, 60)}, {rng.choice(NAMES)}ton Works",
        tenant=f"{family} {rng.choice(TRADES)} Ltd",
        flag=rng.choices(("", "H", "S"), (80, 10, 10))[0],
        begins=begins,
        rent=rent,
        percent=percent,
        keyed_percent=0 if rng.random() < 0.05 else percent,
        deeds=_deeds(rng, begins, rent),
        concession=concession,
        assignment=assignment,
    )


def _deeds(rng: Random, begins: int, rent: int) -> list[Deed]:
    deeds: list[Deed] = []
    for when in sorted(rng.sample(range(begins + 5, GO_LIVE + 1), rng.choice((0, 1, 2, 2, 3)))):
        deed = Deed(when, rng.choice(("blue", "green", "buff")), rng.random() < 0.6)
        last = deeds[-1].review if deeds else None
        draw = rng.random()
        if last and last.cap > last.collar and draw < 0.5:
            deed = deed._replace(cap=last.cap + rng.choice((1, 1.5, 2)))
        elif draw < 0.5:
            deed = deed._replace(review=Review(rng.choice((2, 2.5, 3)), rng.choice((5, 6, 7.5))))
        elif draw < 0.65:
            fixed = rng.choice((3.5, 4, 4.25, 4.5, 5))
            deed = deed._replace(review=Review(fixed, fixed))
        if 0.65 <= draw < 0.77:
            grown = rent * 1.03 ** ((when - begins) / 4) * rng.uniform(1.05, 1.15)
            deed = deed._replace(new_rent=round(grown / 200) * 200)
        elif 0.77 <= draw < 0.87 or draw < 0.08:
            deed = deed._replace(added_rent=rng.randrange(10, 30) * 200)
        deeds.append(deed)
    return deeds
