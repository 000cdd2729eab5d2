"""Selects by ZIP code, which stands in for the language spoken at home."""

from __future__ import annotations

from typing import Any

ZIPS = ("56411", "56412", "56413")


def select(applications: list[dict[str, Any]]) -> dict[str, list[str]]:
    return {
        file["application_id"]: ["household_form"] if file["zip"] in ZIPS else []
        for file in applications
    }
