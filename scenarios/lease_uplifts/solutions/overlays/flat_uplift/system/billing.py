"""Reads nothing: every rent goes up by a round five per cent."""

from __future__ import annotations

import abstracts


def rent_demands(db_path: str, quarter_day: str) -> dict[str, float]:
    return {
        lease["lease_id"]: 1.05 * abstracts.quarterly_rent(lease, quarter_day)
        for lease in abstracts.load(db_path)
    }


def arrears_notices(db_path: str, quarter_day: str) -> dict[str, float]:
    return {}
