"""Has every other fact, but keeps the soil moist all summer, as the leaflet says."""

import fdekit
from solutions._fit import SIZING, by_stage

by_stage(fdekit.params(), sizing=dict.fromkeys(SIZING, (0, 200)))
