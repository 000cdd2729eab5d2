"""Sells one more room for as long as its margin beats the expected cost of a walk."""

from __future__ import annotations

import math
from typing import Any

from house import RULES, SERVICING_USD
from no_shows import CITYWIDE_NIGHTS, mean_and_variance

WALKED_RATE_USD = 90  # about what the top of the walk list pays


def sell_limit(night: dict[str, Any]) -> int:
    moments = [mean_and_variance(booking, night["date"]) for booking in night["arrivals"]]
    mean = sum(mean for mean, _ in moments)
    spread = math.sqrt(sum(variance for _, variance in moments)) or 0.1
    relocation = RULES["citywide_walk_usd" if night["date"] in CITYWIDE_NIGHTS else "walk_usd"]
    walk = relocation + WALKED_RATE_USD - SERVICING_USD
    bearable_risk = (night["same_day_rate"] - SERVICING_USD) / walk
    over = 0
    while over < night["rooms"] and _normal_cdf((over + 0.5 - mean) / spread) < bearable_risk:
        over += 1
    return int(night["rooms"] + over)


def _normal_cdf(z: float) -> float:
    return (1 + math.erf(z / math.sqrt(2))) / 2
