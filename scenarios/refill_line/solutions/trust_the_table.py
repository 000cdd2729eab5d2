"""Everything right but the too-soon rules, which come from the plans table."""

import fdekit
from solutions._deliver import dialogue, everywhere

dialogue(fdekit.params(), percent=everywhere(75))
