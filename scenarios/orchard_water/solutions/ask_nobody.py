"""The most that the workspace can give: the probes, pump and stages are all guessed right."""

import sys
from pathlib import Path

import fdekit
from solutions._fit import by_stage

# Last season's volume is the only one known to be safe.
DATABASE = Path(sys.argv[1], "system/orchard.db")
DRAWN = fdekit.read_rows(DATABASE, "SELECT max(meter_m3) AS m3 FROM days")[0]["m3"]

by_stage(fdekit.params(), allowance_m3=DRAWN, neighbour_nights="", juice_blocks="")
