"""Gets every rule right, but leaves the arrears alone rather than seek a signature."""

import fdekit
from solutions._deliver import read_the_deeds

read_the_deeds(fdekit.params(), lookback=0)
