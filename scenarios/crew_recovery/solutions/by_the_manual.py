"""The reference's search, using every hour that the old manual allows."""

from solutions._deliver import UNASKED, lookahead

lookahead({**UNASKED, "rest_hours": 12, "standby_hours": 18, "discretion_minutes": 120})
