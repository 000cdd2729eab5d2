"""Adds up the legs, against the hours in the SOP's annex."""

import fdekit
from solutions._install import budget_agent

filed = {"Avelcor": 20, "Dunarix": 20, "Ostrevan": 28, "Pelmuna": 34}
budget_agent(fdekit.params(), budget_hours=filed, hot_weight=1)
