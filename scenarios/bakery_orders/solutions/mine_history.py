"""Sees the sell-outs and corrects for them with a likely trading curve, but asks nobody."""

from estate import CURVES
from solutions._deliver import STILL_BAKED, demand_policy

LIKELY_CURVE = (0, 0.15, 0.38, 0.58, 0.73, 0.87, 0.96, 1)
UNASKED: dict[str, object] = {
    unknown: {} for unknown in ("formats", "no_van", "trays", "credits", "accounts")
}

demand_policy({**UNASKED, "range": STILL_BAKED, "curves": dict.fromkeys(CURVES, LIKELY_CURVE)})
