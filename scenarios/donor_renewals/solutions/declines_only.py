"""Handles each decline as the people advise, but never looks for the gifts that have no line."""

import fdekit
from solutions._deliver import recovery

recovery(fdekit.params(), watch_for_silence=False, deferred_settles=True, monthly_appeal=False)
