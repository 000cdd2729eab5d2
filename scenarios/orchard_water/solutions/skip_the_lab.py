"""Has every other fact, but takes the probes and the soil survey at their word."""

import fdekit
from solutions._fit import by_stage

by_stage(fdekit.params(), drift_lot="", survey_soil="")
