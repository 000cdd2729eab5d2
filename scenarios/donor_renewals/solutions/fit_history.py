"""The best that the workspace offers: the codes and the silence are worked out from the history.

Paydays are guessed, only web donors get email, and anyone with a preference is left alone.
"""

import fdekit
from solutions._deliver import recovery

recovery(
    fdekit.params(),
    hold_days=7,
    pension_day=1,
    wage_day=15,
    letter_sources=["doorstep", "visitor_center", "radio"],
    bars_requests=["P1", "P2", "P3"],
    monthly_appeal=False,
)
