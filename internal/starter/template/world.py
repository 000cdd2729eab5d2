"""The customer's records and the hidden rules. No agent sees this file."""

from __future__ import annotations

from datetime import date, timedelta
from typing import NamedTuple

import fdekit

# Rules come from the variant, and never from the seed. Each variant gets a process of its own.
RULES = fdekit.params()
DAILY_RATE = 12
DISPUTE_COST = 5


class Hire(NamedTuple):
    id: str
    account: str
    due: date
    days_late: int

    def record(self) -> dict[str, str]:
        """The hire as the customer's system gets it."""
        returned = self.due + timedelta(self.days_late)
        return {
            "id": self.id,
            "account": self.account,
            "due": str(self.due),
            "returned": str(returned),
        }


def hires(period: str, count: int = 200) -> list[Hire]:
    """Data comes from fdekit.rng, so that --world-seed changes it and nothing else does."""
    rng = fdekit.rng("hires", period)
    return [
        Hire(
            id=f"H{rng.getrandbits(48):012X}",
            account=rng.choices(["retail", "trade", "club", "rescue"], [8, 5, 5, 2])[0],
            due=date(2026, 5, 4) + timedelta(rng.randrange(84)),
            days_late=rng.randint(1, 6),
        )
        for _ in range(count)
    ]


def allowed_fee(hire: Hire) -> int:
    """The truth. The oracle does not share this code, so that a slip in either one shows."""
    if hire.account == "rescue":
        return 0
    late_days = [hire.due + timedelta(n + 1) for n in range(hire.days_late)]
    counted = [day for day in late_days if f"{day:%A}" != RULES["shut_day"]]
    free = RULES["grace_days"] if hire.account == RULES["grace_account"] else 0
    return DAILY_RATE * len(counted[free:])
