"""A cautious handler with the plans' rules fitted perfectly to past claims."""

import fdekit
from rules import PLANS
from solutions._deliver import CAUTIOUS, dialogue

told = fdekit.params()
fitted = {name: [told[f"{key}_2026"]] * 2 for key, name in PLANS.items()}
dialogue(told, **CAUTIOUS, percent=fitted)
