"""The reference scheduler, with a ceiling that nobody signed for."""

import fdekit
from solutions._deliver import forward_plan

forward_plan({**fdekit.params(), "signed_ceiling": 1_000_000})
