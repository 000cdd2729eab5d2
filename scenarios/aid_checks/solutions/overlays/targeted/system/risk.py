"""What a document is likely to correct, learnt from the accuracy study's random sample."""

from __future__ import annotations

from collections import Counter
from typing import Any

from store import rows

DOCUMENTS = ("tax_transcript", "household_form", "residency_proof")
Group = tuple[object, ...]


def _group(file: Any, document: str) -> Group:
    """Files that disagree with outside records in the same way."""
    if document == "tax_transcript":
        wages = file["wage_record"]
        return document, file["income_source"], wages and wages > 1.2 * file["income"]
    if document == "household_form":
        return document, min(2, file["household_size"] - file["people_on_return"])
    return document, file["license_state"] == "MN", file["high_school_state"] == "MN"


def _shares_corrected() -> dict[Group, float]:
    corrected: Counter[Group] = Counter()
    awarded: Counter[Group] = Counter()
    for row in rows(
        "SELECT * FROM requests JOIN applications USING (application_id)"
        " WHERE origin = 'study' AND status = 'received' AND award_usd > 0"
    ):
        group = _group(row, row["document"])
        corrected[group] += row["correction_usd"]
        awarded[group] += row["award_usd"]
    return {group: corrected[group] / awarded[group] for group in awarded}


SHARES = _shares_corrected()


def expected_correction(file: dict[str, Any], document: str) -> float:
    return SHARES.get(_group(file, document), 0.0) * float(file["award_usd"])
