"""What the law and the desks really require of a job, whatever the configuration says."""

from __future__ import annotations

import fdekit
from filings import GO_LIVE, Job

PARAMS = fdekit.params()
SHORT_CLOCK_DAYS, LONG_CLOCK_DAYS = 35, 60
BUILDINGS = ("new_house", "adu", "addition")


def reviews_needed(job: Job) -> dict[str, list[str]]:
    """The desks that must see the job, each with the documents that it cannot approve without."""
    form, ground, wet = job.form, job.cover_sqft > 0, _in_floodplain(job)
    needs = {
        "building": _those(
            structural_calcs=job.kind in (*BUILDINGS, PARAMS["calcs_also_for"]),
            energy_form=job.filed >= GO_LIVE and job.kind in ("remodel", "fit_out", "addition"),
        )
    }
    if ground:
        surveyed = job.kind in BUILDINGS or PARAMS["survey_all_ground"]
        needs["zoning"] = _those(site_plan=True, survey=surveyed)
    large = job.cover_sqft >= PARAMS["cover_sqft"]
    steep = ground and form["slope_pct"] >= PARAMS["slope_pct"]
    if large or steep or (wet and (ground or form["valuation"] >= 40_000)):
        needs["engineering"] = _those(
            drainage_plan=large, elevation_cert=wet and job.kind in BUILDINGS
        )
    remote = job.kind in BUILDINGS and form["hydrant_ft"] >= PARAMS["hydrant_ft"]
    if form["use"] == "commercial" or job.battery or remote:
        needs["fire"] = _those(battery_sheet=job.battery)
    return needs


def statutory_days(job: Job) -> int:
    """How long after acceptance an undecided application is granted by default."""
    covered = {
        "housing": job.form["new_dwellings"] > 0,
        "commercial": job.form["use"] == "commercial",
    }
    return SHORT_CLOCK_DAYS if covered[PARAMS["short_clock"]] else LONG_CLOCK_DAYS


def _in_floodplain(job: Job) -> bool:
    zone: str = job.form[PARAMS["adopted_map"]] or job.form[PARAMS["other_map"]]
    return zone.split()[-1].startswith("A")


def _those(**needed: bool) -> list[str]:
    return [document for document, is_needed in needed.items() if is_needed]
