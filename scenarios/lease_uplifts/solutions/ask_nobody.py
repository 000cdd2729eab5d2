"""Flawless extraction, by the documents alone: every deed binds, and no notice is risked."""

import fdekit
from solutions._deliver import read_the_deeds

read_the_deeds(
    fdekit.params(),
    completed_sleeves=["blue", "green", "buff"],
    escrow_sleeve="",
    index_series="RPI",
    index_lag=2,
    survives_in_group=False,
    survives_outside_group=False,
    lookback=0,
)
