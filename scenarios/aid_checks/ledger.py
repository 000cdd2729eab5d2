"""What a season's document requests gain and cost, under the rules that the staff go by."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from datetime import date
from functools import cache

import fdekit
import history
from college import DOCUMENTS, HOUSEHOLD, RESIDENCY, TRANSCRIPT, working_days_left
from world import Applicant, last_fall

PARAMS = fdekit.params()
PRICES = {"letters": 200, "documents": 150, "grievances": 1200, "dropped": 900, "findings": 4500}


def tally(applicants: list[Applicant], asked: Mapping[str, frozenset[str]]) -> Counter[str]:
    """Dollars corrected, and a count of each thing that has a price."""
    on_file = _on_file()
    counts: Counter[str] = Counter()
    for applicant in applicants:
        filed = applicant.filed
        documents = asked[filed["application_id"]]
        required = _required(filed["state_code"])
        settled = _vouched_for(applicant) | on_file.get(filed["student_id"], set())
        optional = documents - required
        days_left = working_days_left(applicant.received, filed["session"])
        dropped = bool(optional) and days_left < PARAMS["cutoff_days"]
        counts["letters"] += bool(documents)
        counts["documents"] += len(documents)
        counts["findings"] += len(required - documents)
        counts["grievances"] += bool(optional & settled)
        counts["dropped"] += dropped
        if not dropped:
            counts["corrected_usd"] += applicant.correction(documents - (optional & settled))
    return counts


def net_usd(counts: Counter[str]) -> int:
    return counts["corrected_usd"] - sum(price * counts[item] for item, price in PRICES.items())


def describe(counts: Counter[str]) -> str:
    return (
        f"{counts['letters']} letters for {counts['documents']} documents; "
        f"USD {counts['corrected_usd']:,} corrected; {counts['grievances']} grievances, "
        f"{counts['dropped']} students dropped, {counts['findings']} state findings; "
        f"net USD {net_usd(counts):,}"
    )


def _required(code: str) -> set[str]:
    return {document for document in DOCUMENTS if code and code == PARAMS[f"code_for_{document}"]}


def _vouched_for(applicant: Applicant) -> set[str]:
    if not applicant.partner:
        return set()
    vouchers = {
        PARAMS["vouches_all"]: set(DOCUMENTS),
        PARAMS["vouches_means"]: {TRANSCRIPT, HOUSEHOLD},
        PARAMS["vouches_residency"]: {RESIDENCY},
    }
    if applicant.received >= date.fromisoformat(PARAMS["handover_day"]):
        vouchers[PARAMS["successor"]] = vouchers.pop(PARAMS["vouches_means"])
    return vouchers.get(applicant.partner, set())


@cache
def _on_file() -> dict[str, set[str]]:
    """Rebuilt from the seed, because a delivery can edit the workspace's database."""
    applicants = last_fall()
    students = {a.filed["application_id"]: a.filed["student_id"] for a in applicants}
    held: dict[str, set[str]] = {}
    for request in history.requests(applicants):
        if request["status"] == "received" and request["document"] in PARAMS["carried"]:
            held.setdefault(students[request["application_id"]], set()).add(request["document"])
    return held
