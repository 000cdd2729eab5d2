"""What the sponsor asked for: a failure predictor in place of the fixed alarms."""

from solutions._deliver import overlay

overlay("predictor")
