"""The jobs that people apply for: what each really is, and what its applicant types."""

from __future__ import annotations

import random
from functools import cache
from typing import Any, NamedTuple

import fdekit
from workspace.system.engine import DESKS

# Business days, counted from go-live.
FIRST_DAY, EXPORT_DAY, GO_LIVE, LAST_DAY = -140, -5, 0, 130
FILINGS_A_DAY = 4


class Kind(NamedTuple):
    weight: int
    cover_sqft: tuple[int, int]
    thousands_usd: tuple[int, int]
    commercial_share: float
    wordings: tuple[str, ...]


KINDS = {
    "new_house": Kind(
        4, (1600, 4200), (280, 720), 0, ("New single-family dwelling", "New SFR w/ garage")
    ),
    "adu": Kind(8, (280, 950), (70, 210), 0, ("Detached ADU", "Backyard cottage", "Granny flat")),
    "addition": Kind(
        12, (90, 900), (25, 190), 0.15, ("Rear addition", "Side extension", "Bump-out")
    ),
    "deck": Kind(13, (80, 480), (4, 28), 0.05, ("New deck, rear access", "Covered porch")),
    "shed": Kind(10, (100, 420), (3, 22), 0.05, ("Storage shed", "Detached workshop")),
    "pool": Kind(4, (350, 1100), (35, 95), 0, ("In-ground pool", "Swim spa and surround")),
    "driveway": Kind(8, (180, 1500), (3, 26), 0.25, ("Widen driveway", "Paving, parking pad")),
    "reroof": Kind(8, (0, 0), (7, 29), 0.15, ("Tear off and reroof", "Replace shingles")),
    "solar": Kind(13, (0, 0), (11, 39), 0.1, ("Rooftop solar", "Roof-mount PV")),
    "remodel": Kind(
        12, (0, 0), (9, 130), 0, ("Kitchen remodel", "Finish basement", "Redo pool room, interior")
    ),
    "fit_out": Kind(
        8, (0, 0), (20, 260), 1, ("Tenant improvement", "Shop fit-out", "Cafe build-out")
    ),
}
WITH_BATTERY = (" with battery", " + 13 kWh ESS", " and home storage unit")
WITHOUT_BATTERY = ("", "", ", no battery", ", panels only")

# For each document, the fewest and most days that it takes an applicant to get one.
LEAD_DAYS = {
    "site_plan": (1, 4),
    "survey": (14, 30),
    "structural_calcs": (4, 11),
    "drainage_plan": (5, 12),
    "elevation_cert": (12, 26),
    "battery_sheet": (1, 4),
    "energy_form": (2, 6),
}


class Job(NamedTuple):
    """One application. Its luck is drawn up front, so every configuration meets the same."""

    filed: float
    form: dict[str, Any]
    kind: str
    cover_sqft: int
    battery: bool
    foresight: float
    lead_days: dict[str, float]
    effort: float
    # For the desks that would find fault with the design, how long the applicant takes to mend it.
    redraw_days: dict[str, float]


def past_jobs() -> list[Job]:
    return _jobs("B26", FIRST_DAY, GO_LIVE)


def future_jobs() -> list[Job]:
    return _jobs("B27", GO_LIVE, LAST_DAY)


@cache
def _jobs(series: str, first: int, last: int) -> list[Job]:
    rng = fdekit.rng("jobs", series)
    count = (last - first) * FILINGS_A_DAY
    days = sorted(rng.uniform(first, last) for _ in range(count))
    kinds = rng.choices(list(KINDS), [kind.weight for kind in KINDS.values()], k=count)
    return [_job(rng, f"{series}-{n + 1:04}", days[n], kinds[n]) for n in range(count)]


def _job(rng: random.Random, job_id: str, filed: float, name: str) -> Job:
    kind = KINDS[name]
    cover = 9 * round(rng.uniform(*kind.cover_sqft) / 9)
    battery = name == "solar" and rng.random() < 0.4
    description = rng.choice(kind.wordings)
    if name == "solar":
        description += rng.choice(WITH_BATTERY if battery else WITHOUT_BATTERY)
    in_yards = name in ("driveway", "pool") and rng.random() < 0.5
    skipped = not cover or rng.random() < 0.06
    form = {
        "id": job_id,
        "kind": "other" if rng.random() < 0.14 else name,
        "description": description.upper() if rng.random() < 0.15 else description,
        "use": "commercial" if rng.random() < kind.commercial_share else "residential",
        "new_dwellings": int(name in ("new_house", "adu")),
        "valuation": 100 * round(10 * rng.uniform(*kind.thousands_usd)),
        "new_cover": None if skipped else cover // 9 if in_yards else cover,
        "cover_unit": None if skipped else "sqyd" if in_yards else "sqft",
        **_parcel(rng),
    }
    return Job(
        filed,
        form,
        name,
        cover,
        battery,
        rng.random(),
        {document: rng.uniform(*days) for document, days in LEAD_DAYS.items()},
        rng.uniform(0.6, 1.4),
        {desk: 2 + rng.expovariate(1 / 15) for desk in DESKS if rng.random() < 0.18},
    )


def _parcel(rng: random.Random) -> dict[str, Any]:
    """The two flood maps agree on 6% of lots being wet, and each has 9% of its own."""
    wet, dry = rng.choice(("AE", "AE", "A", "AO")), rng.choice(("X", "X", "X", "X500"))
    draw = rng.random()
    assessor = wet if draw < 0.15 else dry
    gis = wet if draw < 0.06 or draw > 0.91 else dry
    gap = rng.random()
    return {
        "slope_pct": round(rng.expovariate(1 / 6.5)),
        "hydrant_ft": 10 * round(rng.uniform(4, 70)),
        "flood_assessor": None if gap < 0.06 else rng.choice((assessor, f"Zone {assessor}")),
        "flood_gis": None if gap > 0.94 else gis,
    }
