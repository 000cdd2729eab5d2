"""Any excursion at all puts a lot in quarantine."""

from __future__ import annotations

from typing import Any


def acceptable(summary: dict[str, Any]) -> bool:
    return summary["status"] == "ok" and not summary["alarm"]
