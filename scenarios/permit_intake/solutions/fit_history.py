"""All that needs no signature: a fuller checklist, and the same desks side by side."""

import fdekit
from solutions._configure import overlay, triage

triage({**fdekit.params(), "survey_all_ground": True})
overlay("old_referrals")
