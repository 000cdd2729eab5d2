"""Safe, and finds root causes, but guesses thresholds and trusts the vendor's labels."""

import fdekit
from solutions._install import root_cause_responder

root_cause_responder(fdekit.params(), sleeper_code=None, weak_hours=8, fade_db=10, dish_db=20)
