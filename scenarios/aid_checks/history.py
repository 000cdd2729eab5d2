"""Last fall's document requests: the old flags, the accuracy study and the desk's withdrawals."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import fdekit
from college import DOCUMENTS, RESIDENCY, working_days_left
from world import Applicant

DESK_NOTES = ("pulled - MD", "no need, MD", "MD", "per Marguerite", "")


def requests(applicants: list[Applicant]) -> Iterator[dict[str, Any]]:
    rng = fdekit.rng("requests")
    for applicant in applicants:
        in_study = rng.random() < 0.5
        if not in_study and not _flagged(applicant.filed):
            continue
        replied = rng.random() < 0.92
        for document in DOCUMENTS:
            status, note = "received" if replied else "no_reply", ""
            if not in_study and _withdrawn(applicant, document, rng.random()):
                status, note = "withdrawn", rng.choice(DESK_NOTES)
            yield {
                "application_id": applicant.filed["application_id"],
                "document": document,
                "origin": "study" if in_study else "flag",
                "status": status,
                "correction_usd": applicant.correction([document])
                if status == "received"
                else None,
                "note": note,
            }


def _flagged(filed: dict[str, Any]) -> bool:
    return bool(
        filed["state_code"]
        or filed["household_size"] >= 6
        or (filed["income_source"] == "typed" and filed["income"] < 15000)
    )


def _withdrawn(applicant: Applicant, document: str, luck: float) -> bool:
    """Last fall's customs, which are not this fall's. Copies from 2024 are in no table."""
    return (
        applicant.partner == "Trades Council"
        or working_days_left(applicant.received, applicant.filed["session"]) < 3
        or (document == RESIDENCY and luck < 0.15)
    )
