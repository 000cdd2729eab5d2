"""Gets the ceiling raised and keeps three of everything, under the old alarms."""

import fdekit
from solutions._deliver import overlay, set_ceiling

overlay("shelf_stock")
set_ceiling(fdekit.params()["signed_ceiling"])
