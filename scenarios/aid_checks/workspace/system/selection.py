"""The portal's entry point."""

from __future__ import annotations

from typing import Any

from flags import raised

PACKET = ["tax_transcript", "household_form", "residency_proof"]


def select(applications: list[dict[str, Any]]) -> dict[str, list[str]]:
    # One packet for every flag: the desk weeds out what does not apply.
    return {file["application_id"]: PACKET if raised(file) else [] for file in applications}
