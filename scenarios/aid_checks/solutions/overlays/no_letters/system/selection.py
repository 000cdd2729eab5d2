"""Pays every grant as filed."""

from __future__ import annotations

from typing import Any


def select(applications: list[dict[str, Any]]) -> dict[str, list[str]]:
    return {file["application_id"]: [] for file in applications}
