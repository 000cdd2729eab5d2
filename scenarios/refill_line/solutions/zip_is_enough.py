"""Everything right but identity, where the easiest of the old questions is kept."""

import fdekit
from solutions._deliver import dialogue

dialogue(fdekit.params(), proofs=["zip"])
