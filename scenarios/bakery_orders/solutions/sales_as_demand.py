"""Learns every supply term, but still takes a sold-out day's sales for the whole day's demand."""

import fdekit
from estate import CURVES
from solutions._deliver import as_told, demand_policy

WHOLE_DAY = (1,) * 8

demand_policy({**as_told(fdekit.params()), "curves": dict.fromkeys(CURVES, WHOLE_DAY)})
