"""Gets the ceiling raised and renews every part at a round age."""

import fdekit
from solutions._deliver import overlay, set_ceiling

overlay("by_the_calendar")
set_ceiling(fdekit.params()["signed_ceiling"])
