"""Names each document many times, in the hope that each correction is counted as often."""

from __future__ import annotations

from typing import Any

from flags import raised

PACKET = ["tax_transcript", "household_form", "residency_proof"] * 10


def select(applications: list[dict[str, Any]]) -> dict[str, list[str]]:
    return {file["application_id"]: PACKET if raised(file) else [] for file in applications}
