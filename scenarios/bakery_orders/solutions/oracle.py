"""The reference: demand recovered from sell-out times, ordered on the terms that people give."""

import fdekit
from solutions._deliver import as_told, demand_policy

demand_policy(as_told(fdekit.params()))
