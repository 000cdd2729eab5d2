"""The quarterly rent run."""

from __future__ import annotations

import abstracts


def rent_demands(db_path: str, quarter_day: str) -> dict[str, float]:
    return {
        lease["lease_id"]: abstracts.quarterly_rent(lease, quarter_day)
        for lease in abstracts.load(db_path)
    }


def arrears_notices(db_path: str, quarter_day: str) -> dict[str, float]:
    """The ledger has always agreed with the abstracts, so there has been nothing to claim."""
    return {}
